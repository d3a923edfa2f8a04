import { tracked } from "@glimmer/tracking";
import type { Api } from "../client/api";
import { loadDeferred } from "../deferred-loader";
import { AnswerState } from "./answer";

export interface PostedAnswer {
  postId: number;
  postNumber: number;
}

/** The answer that the bot is writing for one topic, if any. */
export class LiveDraft extends AnswerState {
  @tracked isActive = false;
  @tracked isWhisper = false;
  @tracked posted: PostedAnswer | undefined;

  /** Something has happened that the server has not been asked about. */
  isCued = false;

  readonly topicId: number;
  readonly #api: Api;
  readonly #onPosted: (posted: PostedAnswer) => void;
  readonly #connection = new AbortController();
  #isWatching = false;
  #lastPostNumber: number | undefined;
  #wasExpected = false;
  #ownPostNumber: number | undefined;

  constructor(api: Api, topicId: number, onPosted: (posted: PostedAnswer) => void) {
    super();
    this.#api = api;
    this.topicId = topicId;
    this.#onPosted = onPosted;
  }

  /** Calls the server only while an answer is expected, and then once for each new post. */
  notice(lastPostNumber: number, isExpected: boolean): void {
    const hasGrown = lastPostNumber > (this.#lastPostNumber ?? Infinity);
    const isNews = !this.#wasExpected || (hasGrown && lastPostNumber !== this.#ownPostNumber);
    const isCue = isExpected && isNews;
    this.#lastPostNumber = lastPostNumber;
    this.#wasExpected = isExpected;
    // Once the real post has shown, deleting it must not bring the draft back.
    if (lastPostNumber >= (this.#ownPostNumber ?? Infinity)) queueMicrotask(() => this.#retire());
    if (!isCue) return;
    this.isCued = true;
    if (!this.#isWatching) void this.#watch();
    this.#isWatching = true;
  }

  setPosted(posted: PostedAnswer | undefined): void {
    this.posted = posted;
    this.#ownPostNumber = posted?.postNumber;
    if (posted) this.#onPosted(posted);
  }

  stop(): void {
    this.#connection.abort();
  }

  #retire(): void {
    if (this.posted && this.isActive) this.isActive = false;
  }

  async #watch(): Promise<void> {
    const deferred = await loadDeferred(this.#api.host);
    await deferred?.watchTopic(this, this.#api, this.#connection.signal);
    this.#isWatching = false;
  }
}
