import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { secureHeaders } from "hono/secure-headers";
import { packagePath } from "../package-root";
import { publicUrlOf } from "../settings/environment";
import { downloadRoutes } from "./downloads";
import type { AdminParts } from "./parts";

/** Everything below `/console`. The pages hold no data; that comes from `/api/admin`. */
export function consolePages(parts: AdminParts): Hono {
  const { environment, forum, signIn } = parts;
  const home = `${publicUrlOf(environment)}/console/`;
  const root = packagePath("dist", "console");
  const headers = secureHeaders({
    xFrameOptions: "DENY",
    strictTransportSecurity: false,
    contentSecurityPolicy: {
      defaultSrc: ["'none'"],
      scriptSrc: ["'self'"],
      styleSrc: ["'self'"],
      imgSrc: ["'self'", "data:"],
      connectSrc: ["'self'"],
      baseUri: ["'none'"],
      formAction: ["'none'"],
      frameAncestors: ["'none'"],
    },
  });

  return new Hono()
    .use(headers, async (c, next) => {
      const isHashed = c.req.path.includes("/assets/");
      await next();
      c.header("cache-control", isHashed && c.res.ok ? "max-age=31536000, immutable" : "no-store");
    })
    .get("/sign-in", (c) => {
      const { sso, sig } = signIn.request(c.req.query("renew") ? `${home}?renew=1` : home);
      const query = new URLSearchParams({ sso, sig }).toString();
      return c.redirect(`${forum.url}/session/sso_provider?${query}`);
    })
    .route("/downloads", downloadRoutes(parts))
    .get("/", (c) => c.redirect(home))
    .get("/*", compress(), async (c, next) => {
      const rewriteRequestPath = (path: string): string => path.replace(/^\/console/, "");
      return serveStatic({ root, rewriteRequestPath })(c, next);
    });
}
