import type { Turn } from "../agent/messages";
import type { StoredExchange } from "./conversations";

export const panelPlace = (conversationId: string): string => `panel:${conversationId}`;

/** A failed answer is left out: it may be only an apology, or have lost its provenance. */
export function turnsOf(exchanges: StoredExchange[]): Turn[] {
  return exchanges.flatMap(({ exchange, position, provenance }): Turn[] => {
    const asked: Turn = { id: 2 * position, role: "user", text: exchange.question };
    const answered: Turn = {
      id: asked.id + 1,
      role: "assistant",
      text: exchange.answer,
      provenance,
    };
    const isUsable = ["done", "stopped"].includes(exchange.status) && exchange.answer !== "";
    return isUsable ? [asked, answered] : [asked];
  });
}
