export interface AnswerTables {
  /** One row for each answer on any surface. Its texts are null for a chat DM. */
  answers: {
    id: string;
    at: number;
    surface: string;
    /** The topic, channel or panel conversation. */
    place: string | null;
    member_id: number | null;
    question: string | null;
    answer: string | null;
    /** `done`, `stopped`, `failed`, `silent` or `blocked`. */
    status: string;
    /** How many passages the search found; null when there was none to make. */
    found: number | null;
    first_word_ms: number | null;
    total_ms: number;
    tokens: number;
    micro_dollars: number;
    /** The asker's thumb: 1 for up, -1 for down. */
    rating: number | null;
  };
  /** JSON of the answer's `Trace`. */
  traces: { answer_id: string; trace: string };
  /** A conversation's running summary, which covers its turns up to `through`. */
  summaries: { place: string; member_id: number; through: number; text: string; origins: string };
}
