import { Hono, type Context } from "hono";
import type { ApiCall } from "../controls";
import { notFound, notSignedIn } from "../errors";
import type { Guardian } from "../guardian";
import type { User } from "../records";
import type { Params } from "./params";

export interface ForumEnv {
  Variables: { call: ApiCall; params: Params; guardian: Guardian };
}

export type ForumContext = Context<ForumEnv>;
export type Routes = Hono<ForumEnv>;

export const OK = { success: "OK" };

/** Paths are written without `.json`, which is taken off before routing. */
export function createRoutes(): Routes {
  return new Hono<ForumEnv>();
}

export function idParam(c: ForumContext, name = "id"): number {
  return Number(c.req.param(name));
}

export function signedIn(c: ForumContext): User {
  const { user } = c.var.guardian;
  if (!user) throw notSignedIn();
  return user;
}

/** To everyone else, admin routes do not exist. */
export function requireRole(c: ForumContext, role: "admin" | "staff"): User {
  if (!c.var.guardian[role]) throw notFound();
  return signedIn(c);
}
