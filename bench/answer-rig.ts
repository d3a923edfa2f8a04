import { createHash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { listen } from "../server/http/listen";
import { startModel } from "../tests/support/model";
import { type Forum, install } from "./installed";
import { clusteredVector } from "./vector-data";

/** The model takes 400 ms to its first token and writes 80 a second; an embedding takes 100 ms. */
export const PACE = { firstTokenMs: 400, tokensPerSecond: 80, embeddingMs: 100 };

export interface Rig {
  url: string;
  paced: boolean;
  /** Milliseconds that the models have spent since this was last set. */
  modelMs: number;
  close(): Promise<void>;
}

const ANSWER = `${"word ".repeat(199)}[1]`;
const seedOf = (text: string): number =>
  createHash("md5").update(text).digest().readUInt32BE() >>> 1;

/** A served installation on scripted models. */
export async function openRig(forum: Forum, embeds: boolean): Promise<Rig> {
  const rig = { paced: false, modelMs: 0 };
  async function take(ms: number): Promise<void> {
    const startedAt = performance.now();
    if (rig.paced) await sleep(ms);
    rig.modelMs += performance.now() - startedAt;
  }
  const model = await startModel({
    async reply() {
      await take(PACE.firstTokenMs);
      return { text: ANSWER, tokensPerSecond: rig.paced ? PACE.tokensPerSecond : undefined };
    },
  });
  async function embed(request: Request): Promise<Response> {
    const { input } = (await request.json()) as { input: string[] };
    await take(PACE.embeddingMs);
    const vectorOf = (text: string): number[] =>
      Array.from(
        clusteredVector(seedOf(text), seedOf(text.split("\n")[0] ?? "")).subarray(0, 384),
        (it) => Math.round(it * 1e4) / 1e4,
      );
    return Response.json({
      data: input.map((text, index) => ({ index, embedding: vectorOf(text) })),
    });
  }
  const embedder = await listen(embed, "127.0.0.1", 0);

  const docent = await install(forum, {
    OPENAI_BASE_URL: model.url,
    DOCENT_MODEL: "scripted",
    ...(embeds && {
      DOCENT_EMBEDDING_URL: `http://127.0.0.1:${embedder.port}/v1`,
      DOCENT_EMBEDDING_MODEL: "scripted",
    }),
  });
  await docent.serve();

  async function close(): Promise<void> {
    await docent.remove();
    await Promise.all([model.close(), embedder.close()]);
  }
  return Object.assign(rig, { url: docent.url, close });
}
