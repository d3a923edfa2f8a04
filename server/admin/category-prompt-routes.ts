import { isDeepStrictEqual } from "node:util";
import { Hono } from "hono";
import { z } from "zod";
import {
  CATEGORY_PROMPT_TEXTS,
  type CategoryPrompt,
  type CategoryPromptPage,
  type PreviewEvent,
} from "../../protocol/admin";
import type { Feed } from "../answers/broadcast";
import { following } from "../deadline";
import { undefinedIfDenied } from "../discourse/forum-client";
import { Failure } from "../failure";
import { eventStream } from "../http/event-stream";
import { bodyOf, parsed, type SignedIn } from "../http/requests";
import type { Preview } from "../replies/preview";
import { autoReply } from "../settings/groups/replies";
import { SettingsConflict } from "../settings/settings";
import type { Locale } from "../texts";
import { changeSettings } from "./change-settings";
import type { AdminParts } from "./parts";
import { readHistory, remember } from "./prompt-history";
import { validated } from "./refusal";

const TOPICS_OFFERED = 10;

const categoryId = z.coerce.number().int().positive();
const categoryPrompt = autoReply.extend({
  mode: z.enum(["off", ...autoReply.shape.mode.unwrap().options]),
});
const change = z.object({ value: z.unknown(), expected: categoryPrompt });
const previewRequest = z.object({ topicId: z.int().positive(), value: z.unknown() });
const topicList = z.object({
  topic_list: z.object({ topics: z.array(z.object({ id: z.int(), title: z.string() })) }),
});

const settingOf = (value: CategoryPrompt): CategoryPrompt | null =>
  value.mode === "off" ? null : value;

/** As the bot sees them, since it cannot be previewed on any other. */
async function latestTopics(
  { forum }: AdminParts,
  category: number,
): Promise<CategoryPromptPage["topics"]> {
  const query = { category, no_subcategories: true, order: "created" };
  const list = await forum
    .get("/latest.json", topicList, { as: "bot", priority: "reply", query })
    .catch(undefinedIfDenied);
  // Pinned topics come first in any order.
  return (list?.topic_list.topics ?? []).sort((a, b) => b.id - a.id).slice(0, TOPICS_OFFERED);
}

/** The model is stopped when the admin leaves. */
function previewFeed(request: Preview, locale: Locale, parts: AdminParts): Feed<PreviewEvent> {
  return (listener) => {
    const leaving = new AbortController();
    const send = (event: PreviewEvent): void =>
      void (leaving.signal.aborted || listener.send(event));
    const stops = [leaving.signal, parts.signal];
    void following(stops, ({ signal }) => parts.replies.preview(request, { emit: send, signal }))
      .then(
        ({ text, sources, status, problem }) =>
          send({ type: "end", text, sources, problem, isSilent: status === "silent" }),
        (error: unknown) => {
          const failure = Failure.from(error);
          if (failure.cause && !stops.some((it) => it.aborted))
            parts.log.error({ err: failure }, "A preview failed");
          const problem = failure.toProblem(parts.settings.textsIn(locale));
          send({ type: "end", text: "", sources: [], problem, isSilent: false });
        },
      )
      .finally(() => leaving.signal.aborted || listener.close());
    return () => leaving.abort();
  };
}

export function categoryPromptRoutes(parts: AdminParts): Hono<SignedIn> {
  const { store, settings } = parts;

  /** A category that is turned off has no setting, and its texts wait in the history. */
  async function savedFor(id: number): Promise<CategoryPrompt> {
    await settings.reload();
    const [latest] = await readHistory(store, `category:${id}`, 1);
    const kept = autoReply.omit({ mode: true }).parse(JSON.parse(latest?.text ?? "{}"));
    return settings.current.replies.autoReply[id] ?? { mode: "off", ...kept };
  }

  return new Hono<SignedIn>()
    .get("/category-prompts/:id", async (c) => {
      const id = parsed(categoryId, c.req.param("id"));
      const texts = CATEGORY_PROMPT_TEXTS.map((key) => [
        key,
        settings.textsIn(c.var.asker.locale)(`console.category_prompt.${key}`),
      ]);
      return c.json<CategoryPromptPage>({
        topics: await latestTopics(parts, id),
        saved: await savedFor(id),
        defaultPrompt: settings.current.prompts.autoReply,
        canWhisper: settings.current.replies.whispers,
        texts: Object.fromEntries(texts) as CategoryPromptPage["texts"],
      });
    })
    .put("/category-prompts/:id", async (c) => {
      const id = parsed(categoryId, c.req.param("id"));
      const { member, locale } = c.var.asker;
      const body = await bodyOf(c, change);
      const value = validated(categoryPrompt, body.value, locale);
      const name = `replies.autoReply.${id}`;
      const expected = { [name]: settingOf(body.expected) };
      if (!isDeepStrictEqual(await savedFor(id), body.expected)) throw new SettingsConflict([name]);
      await changeSettings(settings, { changes: { [name]: settingOf(value) }, expected }, locale);
      const { mode, ...texts } = value;
      await remember(store, `category:${id}`, JSON.stringify(texts), member.username);
      return c.json<CategoryPrompt>(value);
    })
    .post("/previews", async (c) => {
      const { locale } = c.var.asker;
      const { topicId, value } = await bodyOf(c, previewRequest);
      const { mode, ...texts } = validated(categoryPrompt, value, locale);
      const auto = { ...texts, mode: mode === "off" ? "always" : mode };
      return eventStream(c, previewFeed({ topicId, auto }, locale, parts));
    });
}
