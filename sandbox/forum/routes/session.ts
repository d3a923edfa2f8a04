import { createHmac, randomUUID } from "node:crypto";
import { deleteCookie, setCookie } from "hono/cookie";
import { logOut } from "../actions/accounts";
import { announceUser } from "../actions/announce";
import { badRequest, found, invalid, notFound } from "../errors";
import type { Forum } from "../forum";
import { CSRF_TOKEN, SESSION_COOKIE } from "../http/authenticate";
import { createRoutes, OK, signedIn, type Routes } from "../http/context";
import { isMember } from "../membership";
import type { User } from "../records";
import { userView } from "../views/users";

function sign(payload: string, secret: string): string {
  return createHmac("sha256", secret).update(payload).digest("hex");
}

function secretsFor(forum: Forum, host: string): string[] {
  return forum.settings.discourse_connect_provider_secrets.split("\n").flatMap((row) => {
    const [pattern = "", secret] = row.split("|");
    const wanted = pattern.toLowerCase();
    const matches = wanted.startsWith("*") ? host.endsWith(wanted.slice(1)) : host === wanted;
    return matches && secret ? [secret] : [];
  });
}

function identityOf(forum: Forum, user: User): Record<string, string> {
  const groups = [...forum.groups.values()].filter((group) => isMember(user, group));
  return {
    admin: String(user.admin),
    moderator: String(user.moderator),
    email: user.email,
    external_id: String(user.id),
    groups: groups.map(({ name }) => name).join(","),
    name: user.name,
    username: user.username,
  };
}

export function sessionRoutes(forum: Forum): Routes {
  const routes = createRoutes();

  routes.get("/session/csrf", (c) => c.json({ csrf: CSRF_TOKEN }));

  routes.post("/session", (c) => {
    const { guardian, params } = c.var;
    const user = forum.userNamed(params.required("login"));
    if (!user || user.password !== params.required("password") || user.suspendedTill) {
      return c.json({ error: "That name and password do not sign anyone in." });
    }
    const cookie = randomUUID();
    forum.sessions.set(cookie, user.id);
    setCookie(c, SESSION_COOKIE, cookie, { httpOnly: true, sameSite: "Lax" });
    announceUser(forum, "user_logged_in", user);
    return c.json({ user: userView(guardian, user) });
  });

  routes.delete("/session/:name", (c) => {
    logOut(forum, signedIn(c));
    deleteCookie(c, SESSION_COOKIE);
    return c.json({ redirect_url: "/" });
  });

  routes.get("/session/current", (c) => {
    const { guardian } = c.var;
    if (!guardian.user) return c.body(null, 404);
    const { staff } = guardian;
    const whisperer = guardian.canWhisper();
    return c.json({ current_user: { ...userView(guardian, guardian.user), staff, whisperer } });
  });

  routes.get("/session/scopes", (c) => {
    const key = found([...forum.apiKeys.values()].find(({ key }) => key === c.var.call.key));
    const scopes = key.scopes.map((scope) => scope.split(":"));
    return c.json({ scopes: scopes.map(([resource, action]) => ({ resource, key: action })) });
  });

  routes.get("/session/sso_provider", (c) => {
    const { guardian, params } = c.var;
    if (!forum.settings.enable_discourse_connect_provider) throw notFound();
    const request = params.required("sso");
    const fields = new URLSearchParams(Buffer.from(request, "base64").toString());
    const target = URL.parse(fields.get("return_sso_url") ?? "");
    const secrets = target ? secretsFor(forum, target.hostname) : [];
    if (!target || secrets.length === 0) throw badRequest("No secret is set for that host.");
    const secret = secrets.find((candidate) => sign(request, candidate) === params.text("sig"));
    if (!secret) throw invalid("The signature is wrong.");

    const { user } = guardian;
    if (!user && fields.get("prompt") !== "none") return c.redirect(`${forum.url}/login`);
    const added = user ? identityOf(forum, user) : { failed: "true" };
    for (const [name, value] of Object.entries(added)) fields.set(name, value);
    const answer = Buffer.from(fields.toString()).toString("base64");
    target.searchParams.append("sso", answer);
    target.searchParams.append("sig", sign(answer, secret));
    if (!user || !c.req.header("X-Requested-With")) return c.redirect(target.href);
    setCookie(c, "destination_url", target.href);
    return c.json({ ...OK, redirect_url: target.href });
  });

  return routes;
}
