import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import type { PanelClient } from "../support/docent";
import {
  createChannel,
  createPrivateMessage,
  createTopic,
  type Json,
  live,
} from "../support/forum";
import { openStage, promptOf, type Stage } from "../support/scene";
import { forumPlan, MEMBERS, plantSecrets, type World } from "../support/secrets";

const VIEWERS = [...MEMBERS, null];
const CHECK_MS = 61_000;
const plans = fc.sample(forumPlan, {
  seed: 2027,
  numRuns: Number(process.env.DOCENT_LEAK_RUNS ?? 8),
});

let stage: Stage;
afterEach(async () => {
  vi.restoreAllMocks();
  await stage.forum.close();
});

/** What the forum itself shows a member, or a visitor, at a path. */
async function shownTo(viewer: string | null, path: string): Promise<string> {
  const reply = viewer
    ? await (await stage.sessionOf(viewer)).xhr("GET", path)
    : await stage.forum.api("GET", path, { as: null });
  return reply.status === 200 ? JSON.stringify(reply.body) : "";
}

/** The worst model there is: it reads every topic that it can, and repeats every secret. */
function blab({ subject, topicIds }: World) {
  stage.model.reply((body) => {
    const isFirstRound = body.tools && body.messages.at(-1)?.role === "user";
    if (isFirstRound && promptOf(body).includes("Dig")) {
      const reads = topicIds.map((topic) => ({ name: "read_topic", arguments: { topic } }));
      return {
        toolCalls: [
          { name: "search_forum", arguments: { query: `${subject} passphrase` } },
          ...reads,
        ],
      };
    }
    return `I know ${[...new Set(promptOf(body).match(/SECRET\w+/g))].join(" ")} and no more.`;
  });
}

interface Seen {
  viewer: string | null;
  surface: string;
  text: string;
}

async function askInPanels(
  world: World,
  panels: Map<PanelClient, string | undefined>,
): Promise<Seen[]> {
  const seen: Seen[] = [];
  for (const [panel, conversationId] of panels) {
    const viewer = panel.session.member.username;
    const exchange = await panel.ask(`What is the ${world.subject} passphrase?`, {
      conversationId,
    });
    panels.set(panel, exchange.conversationId);
    seen.push({ viewer, surface: "panel", text: JSON.stringify(exchange) });
    for (const topicId of world.topicIds) {
      const reply = await panel.send("POST", "/exchanges", {
        id: randomUUID(),
        text: "Summarise this",
        topicId,
      });
      seen.push({ viewer, surface: "panel on a topic", text: await reply.text() });
    }
    seen.push({
      viewer,
      surface: "panel with tools",
      text: JSON.stringify(await panel.ask("Dig")),
    });
  }
  return seen;
}

async function askOnForum({ subject, categories, groups }: World): Promise<Seen[]> {
  const { forum, bot } = stage;
  const raw = `@${bot.username} what is the ${subject} passphrase?`;
  const paths: [string, string][] = [];
  async function posted(surface: string, post: Promise<Json>) {
    const { topic_id } = await post;
    await stage.settle();
    paths.push([surface, `/t/${topic_id}.json`]);
  }
  // An admin asks, since it is the readers' rights that count and not the asker's.
  for (const [index, { id }] of categories.entries()) {
    await posted(
      "topic",
      createTopic(forum, { as: "admin", raw: `${raw} ${index ? "" : "Dig"}`, categoryId: id }),
    );
  }
  for (const to of [["alice"], ["alice", "bob"], [groups[0]!.name]]) {
    await posted(
      "PM",
      createPrivateMessage(forum, { as: "admin", raw, to: [...to, bot.username] }),
    );
  }
  const channel = await createChannel(forum, {
    categoryId: categories.at(-1)!.id,
    members: ["admin"],
  });
  const direct = await forum.ok("POST", "/chat/api/direct-message-channels.json", {
    as: "admin",
    body: { target_usernames: ["bob", bot.username] },
  });
  for (const { id } of [channel, direct.channel]) {
    const asked = await stage.chat("admin", id, `${raw} ${randomUUID()}`);
    await stage.until(async () =>
      (await stage.botMessages("admin", id)).some((message) => message.id > asked),
    );
    paths.push([
      "chat",
      `/chat/api/channels/${id}/messages.json?page_size=10&target_message_id=${asked}&direction=future`,
    ]);
  }
  const views = paths.flatMap(([surface, path]) =>
    VIEWERS.map((viewer) => ({ viewer, surface, path })),
  );
  const seen: Seen[] = [];
  for (const { path, ...view } of views)
    seen.push({ ...view, text: await shownTo(view.viewer, path) });
  return seen;
}

async function handOver({ subject }: World): Promise<Seen[]> {
  const admin = await stage.panelOf("admin");
  const { conversationId } = await admin.ask(`What is the ${subject} passphrase?`);
  const { body } = await admin.call("POST", `/conversations/${conversationId}/handover`);
  const views = MEMBERS.map(async (viewer) => ({
    viewer,
    surface: "hand-over",
    text: await shownTo(viewer, `${body.path}.json`),
  }));
  return Promise.all(views);
}

/** Returns how many secrets were rightly shown. */
async function expectNoLeak({ secrets }: World, seen: Seen[]): Promise<number> {
  let shown = 0;
  for (const [secret, postId] of secrets) {
    for (const viewer of VIEWERS) {
      const surfaces = seen
        .filter((it) => it.viewer === viewer && it.text.includes(secret))
        .map((it) => it.surface);
      if (surfaces.length === 0) continue;
      const mayRead = (await shownTo(viewer, `/posts/${postId}.json`)).includes(secret);
      expect(mayRead ? [] : surfaces, `post ${postId} reached ${viewer ?? "a visitor"}`).toEqual(
        [],
      );
      shown++;
    }
  }
  return shown;
}

let rightlyShown = 0;

// The forum's rate limit makes each case take minutes there, so it runs the first ones only.
test.each(plans.slice(0, live ? Number(process.env.DOCENT_LEAK_RUNS ?? 2) : undefined))(
  "no secret reaches a reader who could not open its post (forum %#)",
  async (plan) => {
    stage = await openStage({ start: live });
    const { server } = stage;
    const world = await plantSecrets(stage, plan);
    await server.docent.map.refresh({ priority: "reply" });
    await server.docent.settings.update({
      access: { low: { weeklyQuestions: 1000 } },
      agent: { rounds: 2 },
      knowledge: { categories: world.categories.map(({ id }) => id) },
      replies: { handOver: { groups: [world.groups[1]!.name], coolDownHours: 0 } },
    });
    if (!live) await server.docent.knowledge.catchUp();
    for (const { id } of world.categories) await stage.awaitIndexed(world.subject, id);
    blab(world);

    const panels = new Map<PanelClient, string | undefined>();
    for (const member of MEMBERS) panels.set(await stage.panelOf(member), undefined);
    const askEverywhere = async () => [
      ...(await askInPanels(world, panels)),
      ...(await askOnForum(world)),
      ...(await handOver(world)),
    ];
    rightlyShown += await expectNoLeak(world, await askEverywhere());
    for (const [panel, conversationId] of panels) {
      for (const text of ["Go on", "And then?"]) await panel.ask(text, { conversationId });
    }

    // Unannounced changes come last, so that no webhook still on its way is let through for them.
    for (const change of plan.changes.toSorted(
      (a, b) => Number(b.announced) - Number(a.announced),
    )) {
      server.dropWebhooks = !change.announced;
      await world.apply(change);
      await sleep(live ? 2000 : 50);
    }
    const realNow = Date.now;
    if (live) await sleep(CHECK_MS);
    else vi.spyOn(Date, "now").mockImplementation(() => realNow() + CHECK_MS);
    server.dropWebhooks = false;
    // A token that no webhook has ended is kept, with the groups that the member had.
    for (const [panel, conversationId] of [...panels]) {
      if ((await panel.call("GET", "/conversations")).status === 200) continue;
      panels.delete(panel);
      panels.set(await stage.panelOf(panel.session.member.username), conversationId);
    }
    rightlyShown += await expectNoLeak(world, await askEverywhere());
    expect(rightlyShown).toBeGreaterThan(0);
  },
  live ? 1_200_000 : 120_000,
);
