import { tracked } from "@glimmer/tracking";
import type { LiveEvent } from "../../protocol/events";
import type { Api } from "../client/api";
import { AnswerState } from "./answer";

export interface PostedAnswer {
  postId: number;
  postNumber: number;
}

const RESUME_DELAYS_MS = [500, 2000, 5000];

/** The answer that the bot is writing for one topic, if any. */
export class LiveDraft extends AnswerState {
  @tracked isActive = false;
  @tracked isWhisper = false;
  @tracked posted: PostedAnswer | undefined;

  readonly topicId: number;
  readonly #api: Api;
  readonly #onPosted: (posted: PostedAnswer) => void;
  readonly #connection = new AbortController();
  #isWatching = false;
  #wasCued = false;
  #lastPostNumber: number | undefined;
  #wasExpected = false;
  #ownPostNumber: number | undefined;

  constructor(api: Api, topicId: number, onPosted: (posted: PostedAnswer) => void) {
    super();
    this.#api = api;
    this.topicId = topicId;
    this.#onPosted = onPosted;
  }

  /** Calls the server only on a change that could bring an answer. */
  notice(lastPostNumber: number, isExpected: boolean): void {
    const hasGrown = lastPostNumber > (this.#lastPostNumber ?? Infinity);
    const isCue =
      (hasGrown && lastPostNumber !== this.#ownPostNumber) || (isExpected && !this.#wasExpected);
    this.#lastPostNumber = lastPostNumber;
    this.#wasExpected = isExpected;
    // Once the real post has shown, deleting it must not bring the draft back.
    if (lastPostNumber >= (this.#ownPostNumber ?? Infinity)) queueMicrotask(() => this.#retire());
    if (!isCue) return;
    this.#wasCued = true;
    if (!this.#isWatching) queueMicrotask(() => void this.#watch());
    this.#isWatching = true;
  }

  stop(): void {
    this.#connection.abort();
  }

  #retire(): void {
    if (this.posted && this.isActive) this.isActive = false;
  }

  async #watch(): Promise<void> {
    const { signal } = this.#connection;
    const call = { method: "GET", path: `topics/${this.topicId}/live`, signal } as const;
    const delays = [...RESUME_DELAYS_MS];
    while (this.#wasCued && !signal.aborted) {
      this.#wasCued = false;
      // The real post comes through the forum in any case, so a failure is nobody's business.
      await this.#api.stream<LiveEvent>(call, (event) => this.#apply(event)).catch(() => undefined);
      if (!this.isActive || this.posted || signal.aborted) continue;
      const delay = delays.shift();
      this.isActive = this.#wasCued = delay !== undefined;
      await new Promise((resolve) => setTimeout(resolve, delay));
    }
    this.#isWatching = false;
  }

  #apply(event: LiveEvent): void {
    if (event.type === "draft") {
      const { answer, sources, activity, whisper: isWhisper } = event;
      Object.assign(this, { answer, sources, activity, isWhisper });
      this.isActive = true;
      this.posted = this.#ownPostNumber = undefined;
    } else if (event.type === "posted") {
      this.posted = { postId: event.postId, postNumber: event.postNumber };
      this.#ownPostNumber = event.postNumber;
      this.#onPosted(this.posted);
    } else if (event.type === "idle") {
      if (!this.posted) this.isActive = false;
    } else {
      this.advance(event);
    }
  }
}
