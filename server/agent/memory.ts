import { clipToTokens, estimateTokens } from "../models/tokens";
import type { Settings } from "../settings/settings";
import type { Store } from "../store/store";
import type { Condenser } from "./condenser";
import { distinct, type Provenance } from "./evidence";
import type { Turn } from "./messages";

/** A conversation between one member and the bot, which is summarised as it grows. */
export interface Remembered {
  place: string;
  memberId: number;
  /** How many turns back the surface can see. They must be folded before they slip out of it. */
  reach: number;
}

const TOKENS_TO_FOLD = 6000;
const TOKENS_PER_LABEL = 5;

/** Folds a conversation's older turns into a running summary. */
export class Memory {
  readonly #folding = new Map<string, Promise<void>>();

  constructor(private readonly parts: { store: Store; settings: Settings; condenser: Condenser }) {}

  /** The history, with the turns that are already summarised replaced by their summary. */
  async recall({ place }: Remembered, history: Turn[]): Promise<Turn[]> {
    const { db } = this.parts.store;
    const row = await db
      .selectFrom("summaries")
      .selectAll()
      .where("place", "=", place)
      .executeTakeFirst();
    if (!row) return history;
    const provenance = JSON.parse(row.origins) as Provenance[];
    const summary: Turn = { role: "summary", text: row.text, provenance, id: row.through };
    return [summary, ...history.filter((turn) => turn.id > row.through)];
  }

  /** Takes a history that has passed its source check. Nothing waits for it but `idle`. */
  fold(conversation: Remembered, history: Turn[]): Promise<void> {
    const { place } = conversation;
    const work =
      this.#folding.get(place) ??
      this.#fold(conversation, history).finally(() => this.#folding.delete(place));
    this.#folding.set(place, work);
    return work;
  }

  async idle(place?: string): Promise<void> {
    await Promise.allSettled(
      [...this.#folding].flatMap(([key, work]) => (!place || key === place ? work : [])),
    );
  }

  async #fold({ place, memberId, reach }: Remembered, history: Turn[]): Promise<void> {
    const { store, settings, condenser } = this.parts;
    // The exchange that has just ended adds two turns.
    const most = Math.min(2 * settings.current.agent.rounds, reach) - 2;
    const turns = history.filter((turn) => turn.role !== "summary");
    if (turns.length <= most || most < 0) return;
    const through = turns.at(-1 - Math.floor(most / 2))?.id ?? 0;
    const folded = history.filter((turn) => turn.id <= through);
    const summary = folded.find((turn) => turn.role === "summary");
    const room = condenser.room - estimateTokens(summary?.text ?? "");
    const each = Math.min(TOKENS_TO_FOLD, room) / folded.length - TOKENS_PER_LABEL;
    const lines = folded.map(
      (turn) => `${turn.role}: ${turn === summary ? turn.text : clipToTokens(turn.text, each)}`,
    );
    const text = await condenser.write("memory", lines.join("\n\n"));
    if (!text) return;
    const origins = JSON.stringify(distinct(folded.flatMap((turn) => turn.provenance ?? [])));
    await store.db
      .insertInto("summaries")
      .values({ place, member_id: memberId, through, text, origins })
      .onConflict((conflict) => conflict.column("place").doUpdateSet({ through, text, origins }))
      .execute();
  }
}
