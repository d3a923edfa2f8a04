import { randomUUID } from "node:crypto";
import { afterAll, afterEach, beforeAll, expect, test, vi } from "vitest";
import { createGroup, readReply } from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
beforeAll(async () => (stage = await openStage({ start: false })) && undefined);
afterEach(() => vi.useRealTimers());
afterAll(() => stage.forum.close());

const post = async (path: string, body?: object) =>
  readReply(
    await fetch(`${stage.server.url}/api${path}`, { method: "POST", body: JSON.stringify(body) }),
  );
const request = async () => (await post("/session/request")).body;
const answer = async () => (await stage.sessionOf("alice")).signOn(await request());
const travel = (ms: number) => vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + ms });

test("the forum's answer signs the member in, once", async () => {
  const signed = await answer();
  expect((await post("/session", signed)).body).toMatchObject({
    member: { username: "alice", admin: false },
    access: true,
  });
  expect((await post("/session", signed)).status).toBe(401);
});

test("our own request, a changed answer and an old answer sign nobody in", async () => {
  expect((await post("/session", await request())).status).toBe(401);

  const { sso, sig } = await answer();
  const promoted = Buffer.from(sso, "base64").toString().replace("admin=false", "admin=true");
  expect(
    (await post("/session", { sso: Buffer.from(promoted).toString("base64"), sig })).status,
  ).toBe(401);

  const late = await answer();
  travel(121_000);
  expect((await post("/session", late)).status).toBe(401);
});

test("a forged or expired token is refused, in the member's language", async () => {
  const forged = await fetch(`${stage.server.url}/api/conversations?locale=ja`, {
    headers: { authorization: "Bearer forged" },
  });
  expect(await readReply(forged)).toMatchObject({
    status: 401,
    body: { error: { message: expect.stringContaining("サインイン") } },
  });

  const alice = await stage.panelOf("alice");
  expect((await alice.call("GET", "/conversations")).status).toBe(200);
  travel(600_001);
  expect((await alice.call("GET", "/conversations")).body.error.code).toBe("unauthorized");
});

test("a change of groups ends the token, and a member in no tier has no access", async () => {
  const { id, name } = await createGroup(stage.forum, { members: ["bob"], hidden: true });
  await stage.server.docent.settings.update({ access: { low: { groups: [name] } } });
  const before = await stage.panelOf("bob");
  expect(before.session.access).toBe(true);

  await stage.forum.ok("DELETE", `/groups/${id}/members.json`, { body: { usernames: "bob" } });
  await stage.until(async () => (await before.call("GET", "/conversations")).status === 401);
  const after = await stage.panelOf("bob");
  expect(after.session.access).toBe(false);
  expect((await after.call("POST", "/exchanges", { id: randomUUID(), text: "Hello" })).status).toBe(
    403,
  );
});

test("only the forum's pages may call the API from a browser", async () => {
  const allowed = async (origin: string) => {
    const reply = await fetch(`${stage.server.url}/api/session/request`, {
      method: "POST",
      headers: { origin },
    });
    return reply.headers.get("access-control-allow-origin");
  };
  expect(await allowed(stage.forum.url)).toBe(stage.forum.url);
  expect(await allowed("https://elsewhere.test")).toBeNull();
});
