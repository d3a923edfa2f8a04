import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import type { Docent } from "../server/docent";
import { packagePath } from "../server/package-root";
import { SANDBOX_PASSWORD, type Forum } from "./forum";
import { forumApp } from "./forum/app";
import { DOCENT_PATH } from "./install";
import type { SandboxInfo } from "./pages/sandbox-info";

const LOOPBACK_NAMES = ["127.0.0.1", "localhost"];
const NOT_A_PAGE =
  /^\/(session|uploads|letter_avatar|user_avatar|srv|theme-javascripts)\/|^\/password-reset$|\.json$/;

interface Parts {
  forum: Forum;
  /** Pages wait for it, so that the first question finds the posts. */
  docent: Promise<Docent>;
  remoteForum?: string;
}

/** One origin for the pages, the forum's API and, below `/docent`, the Docent server. */
export function siteApp({ forum, docent, remoteForum }: Parts): Hono {
  const root = packagePath("dist", "pages");
  const page = serveStatic({ root, path: "index.html" });
  const api = forumApp(forum);
  const accounts = ["alice", "bob", "admin"].map((name) => ({
    username: name,
    admin: name === "admin",
  }));

  return new Hono()
    .use(async (c, next) => {
      // The key and passwords are public, so a site that points its own name here must not get in.
      if (!LOOPBACK_NAMES.includes(new URL(c.req.url).hostname)) {
        return c.text(`Open the sandbox at ${forum.url}`, 403);
      }
      return next();
    })
    .mount(DOCENT_PATH, async (request) => (await docent).fetch(request))
    .get("/sandbox.json", (c) =>
      c.json<SandboxInfo>({ password: SANDBOX_PASSWORD, accounts, remoteForum }),
    )
    .get("/assets/*", serveStatic({ root }))
    .get("*", async (c, next) => {
      const wantsJson = c.req.header("Accept")?.includes("json");
      if (wantsJson || NOT_A_PAGE.test(c.req.path)) return next();
      await docent;
      return page(c, next);
    })
    .all("*", (c) => api.fetch(c.req.raw));
}
