export interface ConsoleTables {
  /** Each text that a prompt has had. A category's is JSON, under the name `category:<id>`. */
  prompt_history: { name: string; at: number; username: string; text: string };
  /** Totals of `answers` by day since 1970, in UTC. Triggers keep them true. */
  answer_days: {
    day: number;
    questions: number;
    up: number;
    down: number;
    timed: number;
    wait_ms: number;
  };
  /** Addresses of exports, each good for one download. */
  download_tickets: { path: string; expires_at: number };
  /** An admin's own text, which outlives the answer that it corrects. */
  corrections: {
    answer_id: string;
    document_id: number;
    question: string;
    answer: string;
    /** JSON: the names of the groups that may be given it. */
    groups: string;
    username: string;
    at: number;
  };
}
