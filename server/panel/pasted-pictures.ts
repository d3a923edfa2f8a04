import { LRUCache } from "lru-cache";
import type { Attachment } from "../tools/tool";

const MOST_KEPT = 4;

/** Pictures pasted into the panel. They are never stored: they stay in memory for follow-ups. */
export class PastedPictures {
  readonly #byConversation = new LRUCache<string, Attachment[]>({
    maxSize: 48 * 2 ** 20,
    sizeCalculation: (pictures) => pictures.reduce((sum, { url }) => sum + url.length, 1),
    ttl: 1_800_000,
    ttlAutopurge: true,
  });

  /** Adds the new ones, and returns the conversation's pictures, newest first. */
  add(conversationId: string, pasted: Attachment[]): Attachment[] {
    const all = [...pasted, ...(this.#byConversation.get(conversationId) ?? [])].slice(
      0,
      MOST_KEPT,
    );
    if (all.length > 0) this.#byConversation.set(conversationId, all);
    return all;
  }

  forget(conversationId: string): void {
    this.#byConversation.delete(conversationId);
  }
}
