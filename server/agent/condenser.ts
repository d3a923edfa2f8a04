import { within } from "../deadline";
import type { Log } from "../log";
import type { ChatModels } from "../models/chat";
import { clipToTokens } from "../models/tokens";
import { excerptOf } from "./evidence";
import type { Prompts } from "./prompts";

/** The most characters that each kind of text may have. */
const LENGTHS = { title: 80, handOver: 900, memory: 2400 };

/** Writes short plain texts about a conversation. None is vital, so a failure gives undefined. */
export class Condenser {
  constructor(
    private readonly parts: { models: ChatModels; prompts: Prompts; signal: AbortSignal; log: Log },
  ) {}

  /** How many tokens of a text it reads. */
  get room(): number {
    return Math.min(8000, (this.parts.models.forTier("low")?.promptTokens ?? 0) * 0.8);
  }

  async write(purpose: keyof typeof LENGTHS, about: string): Promise<string | undefined> {
    const { models, prompts, signal, log } = this.parts;
    const model = models.forTier("low");
    if (!model) return undefined;
    try {
      const { message } = await within(120_000, signal, (limit) =>
        model.chat({
          messages: [
            { role: "system", content: prompts(purpose) },
            { role: "user", content: clipToTokens(about, this.room) },
          ],
          tools: [],
          outputTokens: 800,
          purpose,
          signal: limit,
        }),
      );
      const text = message.content.replace(/^\s*["“]|["”]\s*$/g, "");
      return excerptOf(text, LENGTHS[purpose]) || undefined;
    } catch (err) {
      if (!signal.aborted)
        log.warn({ err, purpose }, "The model could not condense a conversation");
      return undefined;
    }
  }
}
