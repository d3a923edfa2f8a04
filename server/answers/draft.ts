import type { Source } from "../../protocol/conversation";
import type { ProgressEvent } from "../../protocol/events";
import { Evidence } from "../agent/evidence";
import { topicAt } from "../discourse/topics";
import { GrowingText } from "../growing-text";
import { audited } from "./guard/audit";
import type { Policy } from "./guard/prose";
import { StreamGuard } from "./guard/stream-guard";
import type { Question } from "./question";

/** An answer being written: guarded as it comes, and held back until it is released. */
export class Draft {
  readonly evidence = new Evidence();
  readonly #text = new GrowingText();
  #held: ProgressEvent[] | undefined = [];
  readonly #cited = new Set<number>();
  readonly #policy: Policy;
  readonly #guard: StreamGuard;

  constructor(
    posted: Question["posted"],
    private readonly forumUrl: string | undefined,
    private readonly deliver: (event: ProgressEvent) => void,
  ) {
    this.#policy = {
      posted,
      allowsLink: (address) => this.#isKnown(address),
      allowsImage: (address) => address.startsWith("upload://") && this.#isKnown(address),
      hasSource: (number) => number >= 1 && number <= this.evidence.items.length,
      cite: (number) => {
        const url = this.evidence.items[number - 1]?.url;
        this.#cited.add(number);
        return posted && url ? `[[${number}]](<${url}>)` : `[${number}]`;
      },
    };
    this.#guard = new StreamGuard(this.#policy);
  }

  get isReleased(): boolean {
    return this.#held === undefined;
  }

  get isEmpty(): boolean {
    return this.#text.isEmpty;
  }

  emit(event: ProgressEvent): void {
    if (this.#held) this.#held.push(event);
    else this.deliver(event);
  }

  release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const event of held) this.deliver(event);
  }

  showSources(): void {
    this.emit({ type: "sources", sources: this.evidence.sources(this.#cited) });
  }

  write(delta: string): void {
    this.#append(this.#guard.push(delta));
  }

  /** Ends what the model wrote, so that more can follow outside any open code block. */
  flush(): void {
    this.#append(this.#guard.end());
  }

  finish(): { text: string; sources: Source[] } {
    this.flush();
    return {
      text: audited(this.#text.value.trimEnd(), this.#policy),
      sources: this.evidence.sources(this.#cited),
    };
  }

  #append(guarded: string): void {
    const delta = this.isEmpty ? guarded.trimStart() : guarded;
    if (delta === "") return;
    this.#text.add(delta);
    this.emit({ type: "text", delta });
  }

  /** An address that was seen, or another way of writing a source topic's. */
  #isKnown(address: string): boolean {
    if (this.evidence.hasAddress(address)) return true;
    if (this.evidence.items.some((item) => item.url === address && address !== "")) return true;
    const { forumUrl = "" } = this;
    const path = address.startsWith(forumUrl) ? address.slice(forumUrl.length) : address;
    const { topicId, postNumber } = topicAt(path) ?? {};
    return this.evidence.items.some(({ origin, url }) => {
      if (!origin || origin.kind === "document" || origin.topicId !== topicId) return false;
      return !postNumber || origin.kind === "topic" || url.endsWith(`/${postNumber}`);
    });
  }
}
