import { expect, test } from "vitest";
import { z } from "zod";
import { ForumClient } from "../../../server/discourse/forum-client";
import { RateBudget } from "../../../server/discourse/rate-budget";
import { parseEnvironment } from "../../../server/settings/environment";

test("indexing leaves room for replies, and more of it while members are asking", async () => {
  let now = 0;
  const budget = new RateBudget([{ calls: 60, ms: 60_000 }], undefined, () => now);
  expect(budget.room("index")).toBe(50);
  for (let call = 0; call < 50; call++) await budget.take("index");
  expect([budget.room("index"), budget.room("typing"), budget.room("reply")]).toEqual([0, 0, 10]);

  now = 61_000;
  await budget.take("reply");
  expect(budget.room("index")).toBe(23);
});

function clientAnswering(...replies: Response[]) {
  const sent: Request[] = [];
  const fetch = async (url: RequestInfo | URL, init?: RequestInit) => {
    sent.push(new Request(url, init));
    return replies.shift()!;
  };
  const environment = parseEnvironment({ DOCENT_BOT_KEY: "bot-key" });
  const client = new ForumClient("https://forum.test", environment, fetch);
  return {
    sent,
    post: () =>
      client.request("POST", "/posts.json", z.object({ id: z.int() }), {
        as: "bot",
        priority: "reply",
      }),
  };
}

test("the shared limit's 429 is waited out", async () => {
  const headers = {
    "retry-after": "1",
    "discourse-rate-limit-error-code": "admin_api_key_rate_limit",
  };
  const { post } = clientAnswering(
    Response.json({ errors: ["Slow down"] }, { status: 429, headers }),
    Response.json({ id: 5 }),
  );
  const startedAt = Date.now();
  expect(await post()).toEqual({ id: 5 });
  expect(Date.now() - startedAt).toBeGreaterThanOrEqual(1000);
});

test.each([
  [new Response("Bad gateway", { status: 502 }), /HTTP 502/],
  [
    new Response(null, { status: 301, headers: { location: "https://elsewhere.test" } }),
    /redirected to/,
  ],
  [new Response("<html>", { status: 200 }), /not what Discourse sends/],
])("a write is neither repeated nor redirected (%#)", async (reply, message) => {
  const { sent, post } = clientAnswering(reply);
  await expect(post()).rejects.toThrow(message);
  expect(sent.map((request) => request.redirect)).toEqual(["manual"]);
});
