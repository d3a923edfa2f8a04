import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { type Audience, VISITORS } from "../../../server/access/audience";
import type { Group } from "../../../server/access/groups";
import { listen } from "../../../server/http/listen";
import { openCorpusLibrary } from "../../../server/knowledge/corpus-library";
import type { Library, Search } from "../../../server/knowledge/passage";
import { termsOf } from "../../../server/knowledge/text/words";
import { openBase } from "../../../server/services";
import { parseEnvironment } from "../../../server/settings/environment";
import { temporaryStorage } from "../../support/database";

export async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), "docent-test-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return folder;
}

export async function fileWith(content: string | Uint8Array, name = "posts.jsonl") {
  const file = join(await temporaryFolder(), name);
  await writeFile(file, content);
  return file;
}

export async function emptyBase(variables: Record<string, string> = {}) {
  const base = await openBase(
    parseEnvironment({ ...(await temporaryStorage()), DOCENT_LOG_LEVEL: "silent", ...variables }),
  );
  onTestFinished(() => base.close());
  return base;
}

type Post = string | ({ raw: string } & Record<string, unknown>);

/** A title, then its posts. Topic ids count from 1. */
export type Topic = [title: string, ...posts: Post[]];

export function corpusText(topics: Topic[]) {
  const posts = topics.flatMap(([title, ...posts], topic) =>
    posts.map((post, index) => ({
      id: (topic + 1) * 1000 + index,
      topic_id: topic + 1,
      post_number: index + 1,
      title,
      ...(typeof post === "string" ? { raw: post } : post),
    })),
  );
  return posts.map((post) => JSON.stringify(post)).join("\n");
}

export async function libraryOf(topics: Topic[], given?: Awaited<ReturnType<typeof emptyBase>>) {
  const base = given ?? (await emptyBase());
  const library = await openCorpusLibrary(await fileWith(corpusText(topics)), base);
  onTestFinished(() => library.close());
  return library;
}

export function search(library: Library, text: string, more: Partial<Search> = {}) {
  return library.search({ text, audience: VISITORS, limit: 5, ...more });
}

export async function titles(library: Library, text: string, more: Partial<Search> = {}) {
  return [...new Set((await search(library, text, more)).map(({ title }) => title))];
}

export const memberOf = (...groups: Group[]): Audience => [
  { kind: "member", member: { id: 99, username: "someone", groups } },
];

const SYNONYMS: Record<string, string> = { automobil: "car", physician: "doctor" };

/** A bag of words that knows two synonyms, which keyword search does not. */
function toyVector(text: string, dimensions: number, axes: Map<string, number>) {
  const vector = Array<number>(dimensions).fill(0);
  for (const term of termsOf(text)) {
    const word = SYNONYMS[term] ?? term;
    if (!axes.has(word)) axes.set(word, axes.size);
    vector[axes.get(word)! % dimensions]! += 1;
  }
  return vector;
}

export async function serve(handle: (request: Request) => Response | Promise<Response>) {
  const server = await listen(handle, "127.0.0.1", 0);
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.port}`;
}

/** An OpenAI-compatible embeddings endpoint. It lists its vectors backwards, as one may. */
export async function startEmbeddings() {
  const axes = new Map<string, number>();
  const endpoint = {
    dimensions: 500,
    embedded: [] as string[],
    headerNames: new Set<string>(),
    keys: new Set<string | null>(),
    /** Gives a status to refuse a request with. */
    refuse: (() => undefined) as (input: string[]) => number | undefined | Promise<undefined>,
    variables: { DOCENT_EMBEDDING_URL: "", DOCENT_EMBEDDING_MODEL: "toy" },
  };
  endpoint.variables.DOCENT_EMBEDDING_URL = await serve(async (request) => {
    const { input } = (await request.json()) as { input: string[] };
    const key = request.headers.get("authorization");
    for (const name of request.headers.keys()) endpoint.headerNames.add(name);
    endpoint.keys.add(key);
    const status = await endpoint.refuse(input);
    if (status) {
      const headers = { "retry-after-ms": "1" };
      return Response.json({ error: { message: `Refused ${key}` } }, { status, headers });
    }
    endpoint.embedded.push(...input);
    const data = input.map((text, index) => ({
      index,
      embedding: toyVector(text, endpoint.dimensions, axes),
    }));
    return Response.json({ data: data.reverse(), usage: { prompt_tokens: input.length * 7 } });
  });
  return endpoint;
}
