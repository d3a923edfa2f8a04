import { randomUUID } from "node:crypto";
import { VISITORS } from "../access/audience";
import { Allowance } from "../discourse/allowance";
import { parseQuestionText } from "./answers";
import type { Question } from "./question";

/** A question from outside the forum. Its answer draws only on what a visitor may read. */
export function visitorQuestion(text: string, surface: Question["surface"]): Question {
  return {
    id: randomUUID(),
    surface,
    text: parseQuestionText(text),
    audience: VISITORS,
    isPrivate: true,
    locale: "en",
    history: [],
    allowance: new Allowance(0),
  };
}
