import type { AnswerStatus } from "../../../protocol/conversation";

// Times are milliseconds since 1970. Columns described as JSON hold its text.

export interface CoreTables {
  /** One row, with the JSON of every setting that differs from its default. */
  settings: { id: number; overrides: string; revision: number };
  /** Reserved and settled use in a day (`2027-01-31`) or month (`2027-01`). */
  spending: { period: string; micro_dollars: number; unpriced_tokens: number };
  model_calls: {
    at: number;
    purpose: string;
    model: string;
    answer_id: string | null;
    input_tokens: number;
    output_tokens: number;
    micro_dollars: number | null;
  };
  quota_use: { member_id: number; week: string; questions: number; tokens: number };
  /** One answer's part of `quota_use`. Only the latest `ticket` may settle or refund it. */
  charges: {
    id: string;
    ticket: string;
    member_id: number;
    week: string;
    tokens: number;
    settled: number;
  };
  /** Work that one process is doing. */
  leases: {
    name: string;
    holder: string;
    until: number;
    family: string | null;
    note: string | null;
  };
  /** JSON: a conversation's latest pictures. */
  pasted_pictures: { conversation_id: string; expires_at: number; pictures: string };
  /** Profile questions that a member chose not to answer. */
  declined_fields: { member_id: number; field_id: number };
  sessions: { token_hash: string; member_id: number; member: string; expires_at: number };
  used_nonces: { nonce: string; expires_at: number };
  conversations: { id: string; member_id: number; title: string; updated_at: number };
  exchanges: {
    id: string;
    conversation_id: string;
    position: number;
    question: string;
    topic_id: number | null;
    post_number: number | null;
    answer: string;
    /** JSON: the sources as the member sees them. */
    sources: string;
    /** JSON: everything that the answer could have drawn on, for the audience rule. */
    origins: string;
    status: AnswerStatus;
    problem: string | null;
    created_at: number;
  };
}
