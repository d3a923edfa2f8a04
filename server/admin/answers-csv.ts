import { stringify } from "csv-stringify/sync";
import type { Kysely } from "kysely";
import type { AnswerFilter } from "../../protocol/admin";
import type { Tables } from "../store/store";
import { answersBefore, cursorAfter, isoTime } from "./answer-query";

export interface CsvPart {
  csv: Uint8Array;
  next?: string;
}

const ROWS = 500;
/** A spreadsheet that expects semicolons ignores our quotes, and starts new cells inside a text. */
const AFTER_SEPARATOR = /[;\r\n](?=[=+@]|-\S)/g;
const COLUMNS = [
  ...["time", "id", "surface", "member_id", "question", "answer", "status", "rating"],
  ...["passages", "first_word_ms", "total_ms", "tokens", "dollars"],
];

/** Some rows of the export. A cell that a spreadsheet would run starts with an apostrophe. */
export async function csvPart(
  db: Kysely<Tables>,
  filter: AnswerFilter,
  before?: string,
): Promise<CsvPart> {
  const rows = await answersBefore(db, filter, before).selectAll().limit(ROWS).execute();
  const records = rows.map((row) => ({
    ...row,
    question: row.question?.replace(AFTER_SEPARATOR, "$&'"),
    answer: row.answer?.replace(AFTER_SEPARATOR, "$&'"),
    time: isoTime(row.at),
    rating: row.rating && (row.rating > 0 ? "up" : "down"),
    passages: row.found,
    dollars: row.micro_dollars / 1e6,
  }));
  const text = stringify(records, {
    columns: COLUMNS,
    header: !before,
    bom: !before,
    escape_formulas: true,
    quoted_string: true,
    record_delimiter: "windows",
  });
  return { csv: new TextEncoder().encode(text), next: cursorAfter(rows, ROWS) };
}
