import { LRUCache } from "lru-cache";
import { z } from "zod";
import type { ForumMap } from "../access/forum-map";
import type { Allowance } from "../discourse/allowance";
import { type Call, type ForumClient, undefinedIfDenied } from "../discourse/forum-client";
import { isOrdinary, readTopic } from "../discourse/topics";
import { readUser } from "../discourse/users";
import { clipToTokens } from "../models/tokens";
import type { Settings } from "../settings/settings";
import type { Said, Scene } from "./scenes/scene";

const KINDS = {
  topic: "a forum topic",
  pm: "a personal message",
  channel: "a chat channel, which cannot show headings,",
  dm: "a direct chat, which cannot show headings",
};

const categoryTopics = z.object({
  topic_list: z.object({
    topics: z.array(z.object({ id: z.int(), pinned: z.boolean(), category_id: z.int() })),
  }),
});

/** Describes to the model where a conversation takes place. */
export class Background {
  /** By category. Zero means that it has no pinned topic. */
  readonly #pinnedIds = new LRUCache<number, number>({ max: 1000, ttl: 600_000 });

  constructor(
    private readonly parts: {
      forum: ForumClient;
      map: ForumMap;
      settings: Settings;
      signal: AbortSignal;
    },
  ) {}

  async of(scene: Scene, opening: Said | undefined, allowance: Allowance): Promise<string> {
    const { map, settings, signal } = this.parts;
    const { readCategory, readBio } = settings.current.replies;
    const category = readCategory ? map.categories.get(scene.categoryId ?? 0) : undefined;
    const call = (isOpen: boolean): Call => ({
      as: isOpen ? "visitor" : "bot",
      priority: "reply",
      signal,
    });
    const [pinned, bio] = await Promise.all([
      category &&
        this.#pinnedText(
          scene.categoryId ?? 0,
          call(!map.loginRequired && (scene.isPublic || !category.restricted)),
          allowance,
        ),
      readBio && this.#bio(scene.trigger.author.username, call(!map.loginRequired), allowance),
    ]);
    return [
      `This conversation is in ${KINDS[scene.kind]}${scene.title && ` titled "${scene.title}"`}.`,
      opening &&
        `It began with this, by ${opening.author.username}:\n${clipToTokens(opening.text, 1200)}`,
      category && `Its category is "${category.name}". ${category.description}`,
      pinned && `The category's pinned topic says:\n${clipToTokens(pinned, 600)}`,
      bio && `The asker's bio:\n${clipToTokens(bio, 300)}`,
    ]
      .filter(Boolean)
      .join("\n\n");
  }

  async #pinnedText(
    categoryId: number,
    call: Call,
    allowance: Allowance,
  ): Promise<string | undefined> {
    const { forum } = this.parts;
    if (!this.#pinnedIds.has(categoryId) && allowance.claim(call.as)) {
      const query = { category: categoryId, no_subcategories: true };
      const list = await forum
        .get("/latest.json", categoryTopics, { ...call, query })
        .catch(undefinedIfDenied);
      const pinned = list?.topic_list.topics.find(
        (it) => it.pinned && it.category_id === categoryId,
      );
      this.#pinnedIds.set(categoryId, pinned?.id ?? 0);
    }
    const id = this.#pinnedIds.get(categoryId);
    if (!id || !allowance.claim(call.as)) return undefined;
    const topic = await readTopic(forum, id, call).catch(undefinedIfDenied);
    // Only in this very category are its readers the same.
    if (topic?.category_id !== categoryId || !topic.visible || topic.deleted_at) return undefined;
    const first = topic.post_stream.posts.find(
      (post) => post.post_number === 1 && isOrdinary(post),
    );
    return first && `${topic.title}\n${first.raw}`;
  }

  async #bio(username: string, call: Call, allowance: Allowance): Promise<string | undefined> {
    if (!allowance.claim(call.as)) return undefined;
    const user = await readUser(this.parts.forum, username, call).catch(undefinedIfDenied);
    return user?.bio_raw ?? undefined;
  }
}
