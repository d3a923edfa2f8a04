import { afterEach, expect, test } from "vitest";
import { z } from "zod";
import { defineTool } from "../../../server/tools/tool";
import {
  changeSiteSettings,
  createChannel,
  createGroup,
  createPost,
  createPrivateMessage,
  createTopic,
} from "../../support/forum";
import { openStage, type Stage } from "../../support/scene";

let stage: Stage;
afterEach(() => stage.forum.close());

const [SECRET, QUESTION] = ["The code name is CANARY.", "@docent look it up"];

async function inPublic() {
  const { topic_id } = await createTopic(stage.forum, { raw: SECRET });
  await createPost(stage.forum, { topic_id, raw: QUESTION });
}

async function inWhispers() {
  const group = await createGroup(stage.forum, { members: ["docent"] });
  await changeSiteSettings(stage.forum, { whispers_allowed_groups: `3|${group.id}` });
  const { topic_id } = await createTopic(stage.forum);
  for (const raw of [SECRET, QUESTION]) {
    await createPost(stage.forum, { topic_id, as: "admin", raw, whisper: "true" });
  }
}

async function byMail() {
  const { topic_id } = await createPrivateMessage(stage.forum, {
    to: ["docent", "bob"],
    raw: SECRET,
  });
  await createPost(stage.forum, { topic_id, raw: QUESTION });
  stage.forum.sandbox!.controls.beforeRequest = async ({ path, query, key }) => {
    if (!/^\/t\/\d+\/\d+\.json/.test(path) || !key || query.includes("plain")) return undefined;
    const url = `${stage.forum.url}${path}?include_raw=true&plain`;
    const headers = { "api-key": key, "api-username": "docent" };
    const topic = await (await fetch(url, { headers })).json();
    topic.post_stream.posts[0].via_email = true;
    return Response.json(topic);
  };
}

async function inChannel() {
  const { id } = await createChannel(stage.forum, { members: ["alice", "docent"] });
  for (const text of [SECRET, QUESTION]) await stage.chat("alice", id, text);
}

test.each([
  ["a public topic's posts", inPublic, ["CANARY"]],
  ["no whisper in a public topic", inWhispers, []],
  ["nothing of a PM that began by e-mail", byMail, []],
  ["nothing of a channel, which visitors cannot read", inChannel, []],
])("an outside service may be told %s", async (_, converse, expected) => {
  const told: string[] = [];
  const outside = defineTool({
    name: "outside",
    description: "Searches.",
    examples: [],
    schema: z.object({ query: z.string() }),
    handler: ({ query }) => String(told.push(query)),
  });
  stage = await openStage({ start: false, webhooks: false, tools: [outside] });
  const toolCalls = [{ name: "outside", arguments: { query: "CANARY" } }];
  stage.model.reply(() => (stage.model.requests.length === 1 ? { toolCalls } : "Done."));
  await converse();
  await stage.settle();
  expect(stage.prompts()).toEqual([0, 1].map(() => expect.stringContaining(SECRET)));
  expect(told).toEqual(expected);
});
