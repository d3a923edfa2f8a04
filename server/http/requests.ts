import type { Context, MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";
import type { ContentfulStatusCode } from "hono/utils/http-status";
import type { z } from "zod";
import type { ProblemCode } from "../../protocol/conversation";
import { Failure } from "../failure";
import type { Asker } from "../panel/panel-question";
import type { Settings } from "../settings/settings";
import { type Locale, localeOf } from "../texts";
import type { SignIn } from "./sign-in";

export interface SignedIn {
  Variables: { asker: Asker };
}

const STATUSES: Partial<Record<ProblemCode, ContentfulStatusCode>> = {
  bad_request: 400,
  empty_question: 400,
  unauthorized: 401,
  forbidden: 403,
  not_found: 404,
  topic_not_found: 404,
  busy: 409,
  conversation_full: 409,
  question_too_long: 413,
  too_large: 413,
  handed_over: 409,
  hand_over_cooling: 429,
  too_fast: 429,
  overloaded: 503,
  paused: 503,
  interrupted: 503,
  disk_full: 507,
  forum_refused: 502,
  quota_spent: 429,
  budget_spent: 429,
  forum_unreachable: 502,
};

export function localeOfRequest(context: Context): Locale {
  return localeOf(context.req.query("locale"));
}

export function problemResponse(context: Context, failure: Failure, settings: Settings): Response {
  const error = failure.toProblem(settings.textsIn(localeOfRequest(context)));
  const { retryAt } = failure.details;
  if (retryAt) context.header("retry-after", retryAt.toUTCString());
  return context.json({ error }, STATUSES[failure.code] ?? 500);
}

export function parsed<T>(schema: z.ZodType<T>, value: unknown): T {
  const result = schema.safeParse(value);
  if (!result.success) throw new Failure("bad_request");
  return result.data;
}

export async function bodyOf<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const text = await context.req.text();
  try {
    return schema.parse(JSON.parse(text));
  } catch {
    throw new Failure("bad_request");
  }
}

export function atMost(maxSize: number): MiddlewareHandler {
  const failure = (): Failure => new Failure("too_large", { values: { limit: maxSize / 1024 } });
  const limit = bodyLimit({
    maxSize,
    onError(context) {
      // The rest of the body stays unread, so the connection can carry nothing more.
      context.header("connection", "close");
      throw failure();
    },
  });
  // Hono's check makes a web stream even of a body whose length is given, which is slow.
  return (context, next) => {
    const length = context.req.header("content-length");
    if (!length || context.req.header("transfer-encoding")) return limit(context, next);
    return Number(length) <= maxSize ? next() : Promise.reject(failure());
  };
}

export function signedIn(signIn: SignIn): MiddlewareHandler<SignedIn> {
  return async (context, next) => {
    const token = context.req.header("authorization")?.replace(/^Bearer /i, "") ?? "";
    context.set("asker", {
      member: await signIn.memberOf(token),
      locale: localeOfRequest(context),
    });
    await next();
  };
}
