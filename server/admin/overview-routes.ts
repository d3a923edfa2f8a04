import { Hono } from "hono";
import { z } from "zod";
import type { Health, Overview, Site } from "../../protocol/admin";
import { lineageOf } from "../access/audience";
import { bodyOf, parsed, type SignedIn } from "../http/requests";
import { readState, writeState } from "../store/state";
import type { Locale } from "../texts";
import { readDays } from "./days";
import type { AdminParts } from "./parts";
import { queriesOf } from "./queries";

const HEALTH_KEY = "health";
const period = z.object({ days: z.coerce.number().int().min(1).max(366).default(30) });

function siteOf({ forum, map, settings }: AdminParts): Site {
  const categories = [...map.categories.keys()].map((id) => ({
    id,
    name: lineageOf(id, map)
      .flatMap((each) => map.categories.get(each)?.name ?? [])
      .reverse()
      .join(" › "),
    mode: settings.current.replies.autoReply[id]?.mode ?? ("off" as const),
  }));
  categories.sort((a, b) => a.name.localeCompare(b.name));
  return { forumUrl: forum.url, categories };
}

async function checkHealth(parts: AdminParts, locale: Locale): Promise<Health> {
  const { runDoctor } = await import("../setup/doctor/doctor");
  const health = { findings: await runDoctor(parts, locale), at: new Date().toISOString() };
  await writeState(parts.store, HEALTH_KEY, health);
  return health;
}

export function overviewRoutes(parts: AdminParts): Hono<SignedIn> {
  const { store, settings, knowledge, meter } = parts;
  // The checks cost money and keyed calls, so admins who ask at once share a run.
  let checking: Promise<Health> | undefined;

  return new Hono<SignedIn>()
    .get("/site", (c) => c.json(siteOf(parts)))
    .get("/overview", async (c) => {
      const { days } = parsed(period, c.req.query());
      // The console opens here, and starting the thread takes longer than any page should.
      queriesOf(parts)
        .call("wake")
        .catch((err: unknown) => parts.log.warn({ err }, "A thread did not start"));
      const { phase, done, posts } = await knowledge.progress();
      return c.json<Overview>({
        paused: settings.current.paused,
        index: { phase, done, posts },
        spending: (await meter.status()).reverse(),
        days: await readDays(store, days),
        health: await readState<Health>(store, HEALTH_KEY),
      });
    })
    .put("/paused", async (c) => {
      await settings.update(await bodyOf(c, z.object({ paused: z.boolean() })));
      return c.body(null, 204);
    })
    .post("/health", async (c) => {
      checking ??= checkHealth(parts, c.var.asker.locale).finally(() => (checking = undefined));
      return c.json(await checking);
    });
}
