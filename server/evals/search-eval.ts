import { z } from "zod";
import { VISITORS } from "../access/audience";
import { UsageError } from "../failure";
import { readJsonLines } from "../knowledge/json-lines";
import type { Library } from "../knowledge/passage";
import { DEPTH, type Ranking, scoreRankings, type SearchScores } from "./search-scores";

const labelledQuery = z.object(
  {
    query: z.string(),
    relevant_topic_ids: z.array(z.int()).min(1, "must name at least one topic"),
    /** The topic that the query was taken from. */
    exclude_topic_id: z.int().nullish(),
  },
  "each line must be one JSON object",
);
export type LabelledQuery = z.infer<typeof labelledQuery>;

export async function readQueries(file: string): Promise<LabelledQuery[]> {
  const queries: LabelledQuery[] = [];
  for await (const { value } of readJsonLines(file, labelledQuery)) queries.push(value);
  if (queries.length === 0) throw new UsageError(`${file} holds no queries`);
  return queries;
}

/** The topics that a visitor's question finds, best first. */
export async function topicsFound(
  library: Library,
  text: string,
  excludeTopicIds: number[] = [],
): Promise<number[]> {
  const passages = await library.search({
    text,
    audience: VISITORS,
    excludeTopicIds,
    limit: DEPTH,
  });
  return [
    ...new Set(passages.flatMap(({ origin }) => (origin.kind === "post" ? origin.topicId : []))),
  ];
}

/** `answered` is the share of queries for which the search found any source at all. */
export async function evaluateSearch(
  library: Library,
  queries: LabelledQuery[],
  onProgress?: (done: number) => void,
): Promise<SearchScores & { answered: number }> {
  const rankings: Ranking[] = [];
  for (const { query, relevant_topic_ids: relevant, exclude_topic_id: own } of queries) {
    rankings.push({ found: await topicsFound(library, query, own ? [own] : []), relevant });
    onProgress?.(rankings.length / queries.length);
  }
  const answered = rankings.filter(({ found }) => found.length > 0).length / rankings.length;
  return { ...scoreRankings(rankings), answered: Number(answered.toFixed(4)) };
}
