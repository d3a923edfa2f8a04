import { z } from "zod";
import { POST_TYPE } from "../../discourse/topics";
import type { WebhookEvent } from "../../discourse/webhook-event";
import type { CrawlParts } from "./crawl-parts";
import type { Revisits } from "./revisits";

const post = z.object({
  topic_id: z.int(),
  post_number: z.int(),
  post_type: z.int(),
  topic_archetype: z.string().nullish(),
  category_id: z.int().nullish(),
});
const topic = z.object({ id: z.int(), archetype: z.string(), category_id: z.int().nullish() });
const reviewable = z.object({ topic_id: z.int() });
const user = z.object({ id: z.int(), username: z.string() });

/** Webhooks come late, twice or out of order, so each only names something to read again. */
export class Hints {
  constructor(
    private readonly parts: CrawlParts,
    private readonly revisits: Revisits,
  ) {}

  async follow({ type, name, payload }: WebhookEvent): Promise<void> {
    if (type === "post" || type === "solved") {
      const hint = post.safeParse(payload).data;
      if (!hint) return;
      const isNews =
        hint.topic_archetype !== "private_message" && hint.post_type !== POST_TYPE.whisper;
      // A small action can mean that posts were moved, and a solution displaces the one before.
      const isLocal = type === "post" && hint.post_type !== POST_TYPE.smallAction;
      const categoryId = isNews ? hint.category_id : undefined;
      await this.#revisit(hint.topic_id, categoryId, isLocal ? hint.post_number : undefined);
    } else if (type === "topic") {
      const hint = topic.safeParse(payload).data;
      const categoryId = hint?.archetype === "private_message" ? undefined : hint?.category_id;
      if (hint) await this.#revisit(hint.id, categoryId);
    } else if (type === "reviewable") {
      const hint = reviewable.safeParse(payload).data;
      if (hint) await this.#revisit(hint.topic_id);
    } else if (type === "user") {
      const hint = user.safeParse(payload).data;
      if (hint) await this.#revisitAuthor(hint, name === "user_destroyed");
    }
  }

  /** Only a topic that is indexed, or in a category that may be, leaves any trace. */
  async #revisit(topicId: number, categoryId?: number | null, postNumber?: number): Promise<void> {
    const { scope, map, store } = this.parts;
    const isWanted = categoryId && (scope.includes(categoryId) || !map.categories.has(categoryId));
    const indexed = store.db.selectFrom("sources").select("id").where("id", "=", topicId);
    if (isWanted || (await indexed.executeTakeFirst()))
      await this.revisits.add(topicId, postNumber);
  }

  /** A new name on one post is applied to all of its author's. */
  async #revisitAuthor({ id, username }: z.infer<typeof user>, isGone: boolean): Promise<void> {
    const posts = await this.parts.store.db
      .selectFrom("entries")
      .select(["source_id", "position"])
      .where("user_id", "=", id)
      .$if(!isGone, (query) => query.where("username", "!=", username).limit(1))
      .execute();
    for (const { source_id, position } of posts) await this.revisits.add(source_id, position);
  }
}
