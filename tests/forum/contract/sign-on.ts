import { createHmac } from "node:crypto";
import { beforeAll, expect, test } from "vitest";
import { allowSignOn, type CookieSession, signIn, unique } from "../../support/forum";
import { forum, hooks, insiders, member, visit } from "./world";

const host = "contract.example.com";
const secret = unique("a secret");
const sign = (text: string) => createHmac("sha256", secret).update(text).digest("hex");

function request(fields = {}) {
  const query = new URLSearchParams({ nonce: "n1", return_sso_url: `https://${host}/`, ...fields });
  const sso = btoa(query.toString());
  return { sso, sig: sign(sso) };
}

const providerPath = (signed: Record<string, string>) =>
  `/session/sso_provider?${new URLSearchParams(signed)}`;
const decode = (sso: string) => Object.fromEntries(new URLSearchParams(atob(sso)));

export function signOn() {
  let session: CookieSession;

  beforeAll(async () => {
    await allowSignOn(forum, secret, host);
    session = await signIn(forum, member);
  });

  test("the answer names the member and all their groups, and leaves a cookie", async () => {
    const { sso, sig } = await session.signOn(request());
    expect(sig).toBe(sign(sso));
    const fields = decode(sso);
    expect(fields).toMatchObject({
      nonce: "n1",
      external_id: String(member.id),
      username: member.username,
      admin: "false",
      moderator: "false",
    });
    expect(fields.groups.split(",").sort()).toEqual([
      insiders.name,
      "trust_level_0",
      "trust_level_1",
    ]);
    expect(session.cookies.has("destination_url")).toBe(true);
  });

  test("an unknown host and a wrong signature are refused", async () => {
    const elsewhere = request({ return_sso_url: "https://elsewhere.example.com/" });
    expect((await session.xhr("GET", providerPath(elsewhere))).status).toBe(400);
    expect((await session.xhr("GET", providerPath({ ...request(), sig: "00" }))).status).toBe(422);
  });

  test("a visitor is sent to the login page, or back with a failure", async () => {
    const target = async (fields: object) =>
      new URL((await visit(providerPath(request(fields)))).headers.get("Location") ?? "");
    expect((await target({})).pathname).toBe("/login");
    const failed = decode((await target({ prompt: "none" })).searchParams.get("sso") ?? "");
    expect(failed.failed).toBe("true");
    expect(failed.external_id).toBeUndefined();
  });

  test("logging a member out ends their session and is announced", async () => {
    const current = () => session.xhr("GET", "/session/current.json");
    expect((await current()).body.current_user.id).toBe(member.id);
    await forum.ok("POST", `/admin/users/${member.id}/log_out.json`);
    await hooks.next("user_logged_out", (user) => user.id === member.id);
    expect((await current()).status).toBe(404);
  });
}
