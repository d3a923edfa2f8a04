import { setTimeout as sleep } from "node:timers/promises";
import type OpenAI from "openai";
import { z } from "zod";
import { following } from "../../deadline";
import { Failure, UsageError } from "../../failure";
import { blanking } from "../../secrets";
import { faultFrom, openClient, type Service } from "../client";
import { alertOf, type OnAlert } from "../faults";
import { type Meter, NO_USAGE } from "../meter";
import { estimateTokens } from "../tokens";
import type { Embedder, EmbedOptions } from "./embedder";

export interface Endpoint extends Service {
  /** The provider, as staff know it. */
  label: string;
  model: string;
  /** The most texts in one request. */
  batchSize: number;
}

/** How providers refuse an input or a batch that is too large. llama.cpp says 500. */
const REFUSALS = [400, 413, 422, 500];
const TIMEOUT_MS = 120_000;
const SETTLE_AFTER_MS = 20;
const SHORTEST_RETRIED = 100;

const reply = z.object({
  data: z.array(
    z.object({
      // Gemini leaves out an index of zero.
      index: z.int().default(0),
      embedding: z.custom<number[]>(
        (value) => Array.isArray(value) && value.length > 0 && value.every(Number.isFinite),
      ),
    }),
  ),
  usage: z.object({ prompt_tokens: z.int().nullish() }).nullish(),
});

function isRefusal(error: unknown): boolean {
  const { said, details } = faultFrom(error);
  const { status = 0 } = details;
  return REFUSALS.includes(status) || (status === 429 && /too large/i.test(said));
}

/** Indexing ends on a refusal only if a text of our own is refused too. */
function reasonOf(error: unknown, { purpose, isProbe }: EmbedOptions): string {
  if (error instanceof Failure) {
    return `its share of the spending cap is used up until ${error.details.retryAt?.toISOString()}`;
  }
  const { message, said, details } = faultFrom(error);
  if (!details.status) return said;
  const mayQuote = isProbe || (purpose === "index" && isRefusal(error));
  return mayQuote ? `${details.status} ${said}` : message;
}

/** Any OpenAI-compatible `/embeddings`. */
export class EndpointEmbedder implements Embedder {
  readonly model: string;
  batchSize: number;
  #client?: Promise<OpenAI>;
  #settling?: Promise<void>;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly meter: Meter,
    private readonly onAlert?: OnAlert,
  ) {
    this.model = endpoint.model;
    this.batchSize = endpoint.batchSize;
  }

  get price(): number | undefined {
    return this.meter.priceOf(this.model)?.input;
  }

  async embed(texts: string[], options: EmbedOptions): Promise<(Float32Array | undefined)[]> {
    try {
      return await this.#inBatches(texts, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      const { url, apiKey, label } = this.endpoint;
      alertOf(faultFrom(error), label, this.onAlert);
      const reason = reasonOf(error, options);
      const shown = blanking(apiKey ? [apiKey] : [])(reason);
      throw new UsageError(`Cannot embed with ${this.model} at ${url}: ${shown}`);
    }
  }

  async #inBatches(texts: string[], options: EmbedOptions): Promise<(Float32Array | undefined)[]> {
    const vectors: (Float32Array | undefined)[] = [];
    while (vectors.length < texts.length) {
      const batch = texts.slice(vectors.length, vectors.length + this.batchSize);
      const embedded = await this.#request(batch, options).catch(async (error: unknown) => {
        if (!isRefusal(error) || options.purpose === "search") throw error;
        // If even this fails, the fault is not in the texts, and none may be written off.
        await this.#request(["test"], options);
        return this.#inParts(batch, options);
      });
      vectors.push(...embedded);
    }
    return vectors;
  }

  async close(): Promise<void> {
    await this.#settling;
  }

  /** After the search, since a member is waiting. */
  #settleSoon(settle: () => Promise<void>): void {
    const settled = sleep(SETTLE_AFTER_MS).then(settle);
    this.#settling = Promise.all([this.#settling, settled]).then(() => undefined);
  }

  /** Halves a refused batch, and then a refused text, so that one bad text costs only itself. */
  async #inParts(texts: string[], options: EmbedOptions): Promise<(Float32Array | undefined)[]> {
    let refusedAgain = false;
    const attempt = (part: string[]): Promise<(Float32Array | undefined)[]> =>
      this.#request(part, options).catch((error: unknown) => {
        if (!isRefusal(error)) throw error;
        refusedAgain = true;
        return this.#inParts(part, options);
      });
    if (texts.length === 1) {
      const characters = [...texts.join("")];
      if (characters.length < SHORTEST_RETRIED) return [undefined];
      const middle = Math.ceil(characters.length / 2);
      const [start] = await attempt([characters.slice(0, middle).join("")]);
      const [end] = await attempt([characters.slice(middle).join("")]);
      return [start && end ? start.map((value, i) => value + end[i]!) : (start ?? end)];
    }
    const half = Math.ceil(texts.length / 2);
    const vectors = [
      ...(await attempt(texts.slice(0, half))),
      ...(await attempt(texts.slice(half))),
    ];
    if (!refusedAgain) this.batchSize = Math.min(this.batchSize, half);
    return vectors;
  }

  async #request(input: string[], { purpose, signal }: EmbedOptions): Promise<Float32Array[]> {
    const { model } = this;
    const background = purpose === "index";
    const client = await (this.#client ??= openClient(this.endpoint));
    const inputTokens = input.reduce((sum, text) => sum + estimateTokens(text), 0);
    const limit = { inputTokens, outputTokens: 0 };
    const settle = await this.meter.reserve({ model, purpose, limit, background });
    let used = limit;
    try {
      // The client never takes its listener off a signal, and indexing's lasts as long as the server.
      const response = await following([signal], (call) =>
        client.embeddings.create(
          { model, input, encoding_format: "float" },
          { signal: call.signal, timeout: TIMEOUT_MS, maxRetries: background ? 2 : 0 },
        ),
      );
      const { data = [], usage } = reply.safeParse(response).data ?? {};
      if (data.length !== input.length) {
        throw new Error("it did not send one embedding for each text");
      }
      used = { inputTokens: usage?.prompt_tokens || inputTokens, outputTokens: 0 };
      return data.sort((a, b) => a.index - b.index).map((it) => new Float32Array(it.embedding));
    } catch (error) {
      // A call that was cut off may still be billed; one that was turned away is not.
      if (!signal?.aborted) used = NO_USAGE;
      throw error;
    } finally {
      if (background) await settle(used);
      else this.#settleSoon(() => settle(used));
    }
  }
}
