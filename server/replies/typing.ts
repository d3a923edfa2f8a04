import { randomUUID } from "node:crypto";
import { z } from "zod";
import { deadlineIn } from "../deadline";
import type { Allowance } from "../discourse/allowance";
import type { ForumClient } from "../discourse/forum-client";
import type { Priority } from "../discourse/rate-budget";
import type { Log } from "../log";

const CALLS = 2;

/** The forum's own typing indicator. It is a courtesy: it never delays or fails a reply. */
export class Typing {
  readonly #clientId = randomUUID();
  #shown?: Promise<void>;

  constructor(
    private readonly channel: string,
    private readonly allowance: Allowance,
    private readonly parts: { forum: ForumClient; log: Log },
  ) {}

  /** It shows for up to a minute. */
  start(): void {
    if (this.#shown || this.parts.forum.keyedBudget.room("typing") < CALLS) return;
    if (this.allowance.claim("bot", CALLS))
      this.#shown = this.#update("present_channels", "typing");
  }

  /** Posting does not clear the indicator. */
  async stop(): Promise<void> {
    await this.#shown?.then(() => this.#update("leave_channels", "reply"));
  }

  async #update(field: string, priority: Priority): Promise<void> {
    const body = { client_id: this.#clientId, [field]: [this.channel] };
    const call = { as: "bot", priority, body, signal: deadlineIn(10_000) } as const;
    try {
      await this.parts.forum.request("POST", "/presence/update.json", z.unknown(), call);
    } catch (err) {
      this.parts.log.debug({ err }, "The typing indicator failed");
    }
  }
}
