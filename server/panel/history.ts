import type { Turn } from "../agent/prompt";
import type { StoredExchange } from "./conversations";

/** A failed answer is left out: it may be only an apology, or have lost its provenance. */
export function turnsOf(exchanges: StoredExchange[]): Turn[] {
  return exchanges.flatMap(({ exchange, provenance }): Turn[] => {
    const asked: Turn = { role: "user", text: exchange.question };
    const isUsable = ["done", "stopped"].includes(exchange.status) && exchange.answer !== "";
    return isUsable ? [asked, { role: "assistant", text: exchange.answer, provenance }] : [asked];
  });
}
