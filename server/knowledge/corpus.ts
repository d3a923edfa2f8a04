import { z } from "zod";
import { UsageError } from "../failure";
import { readJsonLines } from "./json-lines";

const id = z.int().positive();
const orElse = <T>(schema: z.ZodType<T>, fallback: T): z.ZodType<T> =>
  schema.nullish().transform((value) => value ?? fallback);

const corpusPost = z.object(
  {
    id,
    topic_id: id,
    post_number: id,
    title: z.string(),
    category: orElse(z.string(), "General"),
    tags: orElse(z.array(z.string()), []),
    username: orElse(z.string(), "unknown"),
    created_at: z.string().nullish(),
    raw: z.string(),
    accepted: orElse(z.boolean(), false),
    source_url: z.string().nullish(),
  },
  "each line must be one JSON object",
);
export type CorpusPost = z.infer<typeof corpusPost>;

/** The posts of a corpus file, in its order. The format is in docs/knowledge.md. */
export async function* readCorpus(file: string): AsyncIterable<CorpusPost> {
  const seen = new Set<number>();
  for await (const { value: post, fail } of readJsonLines(file, corpusPost)) {
    if (seen.has(post.id)) fail(`an earlier post also has the id ${post.id}`);
    seen.add(post.id);
    yield post;
  }
  if (seen.size === 0) throw new UsageError(`${file} holds no posts`);
}
