import type { ForumMap } from "../../access/forum-map";
import type { AnswerParts } from "../../answers/answers";
import type { Answer, Question } from "../../answers/question";
import type { ForumClient } from "../../discourse/forum-client";
import type { Passage } from "../../knowledge/passage";
import type { Store } from "../../store/store";

/** The forum or corpus that a trial runs on. */
export interface Ground {
  parts: AnswerParts;
  forum: ForumClient;
  map: ForumMap;
  /** Where the meter writes. */
  ledger: Store;
}

/** One question of a trial. */
export interface Case {
  /** Its line in the file, or its topic. */
  number: number;
  label: string;
  /** It is skipped unless all of these are on offer. */
  tools: string[];
  question(): Question | Promise<Question>;
  /** How the answer falls short, given everything that its searches found. */
  faultsOf(answer: Answer, found: Passage[]): string[];
}
