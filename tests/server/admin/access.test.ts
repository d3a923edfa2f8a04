import { afterAll, beforeAll, expect, test } from "vitest";
import { adminRoutes } from "../../../server/admin/routes";
import { createUser, signIn } from "../../support/forum";
import { type AdminStage, openAdminStage } from "./harness";

let stage: AdminStage;
beforeAll(async () => void (stage = await openAdminStage({ start: false })));
afterAll(() => stage.forum.close());

test("a member or a visitor gets nothing from any admin route", async () => {
  const alice = await stage.panelOf("alice");
  const routes = adminRoutes(stage.server.docent).routes.filter(({ method }) => method !== "ALL");
  expect(routes.length).toBeGreaterThan(15);
  for (const { method, path } of routes) {
    const address = `/admin${path.replace(/:\w+/, "4")}`;
    const reply = await alice.call(method, address, method === "GET" ? undefined : {});
    expect([path, reply.status, Object.keys(reply.body)]).toEqual([path, 403, ["error"]]);
    expect((await fetch(`${stage.server.url}/api${address}`, { method })).status).toBe(401);
  }
});

test("a demoted admin's next write is refused, even if no webhook came", async () => {
  const user = await createUser(stage.forum);
  const record = stage.forum.sandbox.userNamed(user.username);
  record.admin = true;
  const client = await stage.server.signIn(await signIn(stage.forum, user));
  stage.server.dropWebhooks = true;
  expect((await client.call("GET", "/admin/settings")).status).toBe(200);

  record.admin = false;
  expect((await client.call("PUT", "/admin/paused", { paused: true })).status).toBe(403);
  expect(stage.server.docent.settings.current.paused).toBe(false);
  expect((await client.call("GET", "/admin/settings")).status).toBe(401);
});

test("the console cannot be framed, and signs in through the forum", async () => {
  const reply = await fetch(`${stage.server.url}/console/sign-in`, { redirect: "manual" });
  expect(reply.headers.get("content-security-policy")).toMatch(
    /default-src 'none'.*frame-ancestors 'none'/,
  );
  const target = new URL(reply.headers.get("location"));
  expect(target.origin + target.pathname).toBe(`${stage.forum.url}/session/sso_provider`);
  const fields = new URLSearchParams(atob(target.searchParams.get("sso")));
  expect(fields.get("return_sso_url")).toBe(`${stage.server.url}/console/`);
});

test("an admin sees and resets a member's quota", async () => {
  await (await stage.panelOf("bob")).ask("Is anyone there?");
  expect((await stage.admin("GET", "quotas/@Bob")).body).toMatchObject({
    tier: "low",
    quota: { left: 49 },
  });
  expect((await stage.admin("DELETE", "quotas/bob")).body.quota.left).toBe(50);
  expect((await stage.admin("GET", "quotas/nobody_here")).body.error.message).toMatch(/no member/);
});
