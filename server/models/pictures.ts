import { z } from "zod";
import type { Log } from "../log";
import { clientFor, faultFrom } from "./client";
import { alertOf, type OnAlert } from "./faults";
import { type Meter, NO_USAGE } from "./meter";
import type { Provider } from "./providers";
import { estimateTokens } from "./tokens";

export interface Painting {
  provider: Provider;
  model: string;
  quality: "low" | "medium" | "high";
  size: "1024x1024" | "1536x1024" | "1024x1536";
  prompt: string;
  /** The picture to change. */
  original?: File;
  answerId: string;
  signal: AbortSignal;
}

interface Parts {
  meter: Meter;
  log: Log;
  fetch?: typeof globalThis.fetch;
  onAlert?: OnAlert;
}

/** More than any of these sizes and qualities takes, in or out. */
const TOKENS_PER_PICTURE = 8000;

const reply = z.object({
  data: z.array(z.object({ b64_json: z.string() })),
  usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).nullish(),
});

/** One metered call to an Images API. Gives a PNG. */
export async function paint(
  { provider, original, answerId, signal, ...fields }: Painting,
  { meter, log, fetch, onAlert }: Parts,
): Promise<Buffer> {
  const client = await clientFor(provider, fetch);
  const inputTokens = estimateTokens(fields.prompt) + (original ? TOKENS_PER_PICTURE : 0);
  let used = { inputTokens, outputTokens: TOKENS_PER_PICTURE };
  const settle = await meter.reserve({
    model: fields.model,
    purpose: "picture",
    answerId,
    limit: used,
  });
  try {
    const { data, usage } = reply.parse(
      await (original
        ? client.images.edit({ ...fields, image: original }, { signal })
        : client.images.generate(fields, { signal })),
    );
    if (usage) used = { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens };
    if (!data[0]) throw new Error("The reply has no picture.");
    return Buffer.from(data[0].b64_json, "base64");
  } catch (error) {
    // A picture that was stopped or lost on the way may still be billed.
    signal.throwIfAborted();
    const fault = faultFrom(error);
    const { kind, message, details } = fault;
    alertOf(fault, provider.label, onAlert);
    if (details.status) used = NO_USAGE;
    log.warn({ answerId, model: fields.model, fault: message }, "Painting failed");
    const reason = kind === "refused" ? "refused to paint this" : "is not available";
    throw new Error(`The picture service ${reason}.`, { cause: error });
  } finally {
    await settle(used);
  }
}
