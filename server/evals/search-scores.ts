export interface SearchScores {
  queries: number;
  "recall@10": number;
  "mrr@10": number;
  "ndcg@10": number;
}

export interface Ranking {
  /** Topic ids, best first. */
  found: number[];
  relevant: number[];
}

export const DEPTH = 10;

const gainAt = (index: number): number => 1 / Math.log2(index + 2);
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Means over the queries. Relevance is binary, and a query that finds nothing scores zero. */
export function scoreRankings(rankings: Ranking[]): SearchScores {
  const scored = rankings.map(({ found, relevant: listed }) => {
    const relevant = new Set(listed);
    const hits = found.slice(0, DEPTH).flatMap((id, index) => (relevant.has(id) ? index : []));
    const ideal = Array.from({ length: Math.min(DEPTH, relevant.size) }, (_, index) =>
      gainAt(index),
    );
    return {
      recall: hits.length / relevant.size,
      mrr: hits[0] === undefined ? 0 : 1 / (hits[0] + 1),
      ndcg: sum(hits.map(gainAt)) / sum(ideal),
    };
  });
  const mean = (key: "recall" | "mrr" | "ndcg"): number =>
    Number((sum(scored.map((it) => it[key])) / scored.length).toFixed(4));
  return {
    queries: scored.length,
    "recall@10": mean("recall"),
    "mrr@10": mean("mrr"),
    "ndcg@10": mean("ndcg"),
  };
}
