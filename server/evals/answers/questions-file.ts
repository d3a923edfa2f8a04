import { readFile, stat } from "node:fs/promises";
import { dirname, extname, resolve } from "node:path";
import { CsvError, type Info, type Options, parse } from "csv-parse/sync";
import { parseQuestionText } from "../../answers/answers";
import { UsageError } from "../../failure";
import { kindOf } from "../../tools/attachments/list";
import type { Attachment } from "../../tools/tool";

export interface QuestionRow {
  line: number;
  question: string;
  /** Undefined when any will do. Empty when none may be called. */
  tools?: string[];
  sources: string[];
  phrases: string[];
  attachments: Attachment[];
}

const COLUMNS = ["question", "tool", "source", "phrase", "attachment"] as const;
type Column = (typeof COLUMNS)[number];
const REMARKS = /^(?:note|remark|comment|id|name|no|number|)$/;
/** A spreadsheet's sum, or the fence around a pasted table. */
const FOOTER = /^(?:total:?|```)$/i;
// The tab comes first, so that a file of one column keeps its commas.
const DELIMITERS = ["\t", ",", ";", "|"];
const MOST_MEGABYTES = 20;

const nameOf = (heading: string): string =>
  heading.toLowerCase().replace(/[\s\p{P}]|expect(?:ed)?|s(?=\W*$)/gu, "");
const listIn = (cell: string, separator = /[|\n]/): string[] =>
  cell.split(separator).flatMap((item) => item.trim() || []);

async function readSmall(file: string): Promise<Buffer> {
  try {
    if ((await stat(file)).size > MOST_MEGABYTES * 2 ** 20) {
      throw new Error(`it is larger than ${MOST_MEGABYTES} MB`);
    }
    return await readFile(file);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new UsageError(`Cannot read ${file}: ${code === "ENOENT" ? "no such file" : message}`);
  }
}

function recordsOf(text: string, options: Options): { cells: string[]; line: number }[] {
  const lenient = { relax_column_count: true, relax_quotes: true, ltrim: true, info: true };
  const records = parse(text, { ...lenient, ...options }) as unknown as {
    record: string[];
    info: Info;
  }[];
  return records.map(({ record, info }) => ({
    cells: record.map((cell) => cell.trim()),
    line: info.lines + 1 - record.join("").split("\n").length,
  }));
}

/** The row near the top, and the delimiter, that name the most columns. */
function findHeader(
  text: string,
): { delimiter: string; names: string[]; cells: string[]; line: number } | undefined {
  const known = (names: string[]): number => COLUMNS.filter((it) => names.includes(it)).length;
  return DELIMITERS.flatMap((delimiter) =>
    recordsOf(text, { delimiter, to_line: 30, skip_records_with_error: true }).map((row) => ({
      ...row,
      delimiter,
      names: row.cells.map(nameOf),
    })),
  )
    .filter(({ names }) => names.includes("question"))
    .sort((a, b) => known(b.names) - known(a.names))[0];
}

async function attachmentOf(given: string, folder: string): Promise<Attachment> {
  const name = given.startsWith("data:") ? "" : given.replace(/.*[/\\]/, "");
  const kind = kindOf({ url: given, name });
  if (!kind) throw new UsageError(`${given} is not a PNG, JPEG, GIF, WebP or PDF`);
  if (/^(?:data|https?|upload):/.test(given)) return { url: given, name };
  const ending = extname(given).slice(1).toLowerCase().replace("jpg", "jpeg");
  const type = `${kind === "PDF" ? "application" : "image"}/${ending}`;
  const bytes = await readSmall(resolve(folder, given));
  return { url: `data:${type};base64,${bytes.toString("base64")}`, name };
}

async function rowOf(
  cellOf: (column: Column) => string,
  folder: string,
): Promise<Omit<QuestionRow, "line">> {
  if (!cellOf("question")) throw new UsageError("the question is missing");
  const tools = listIn(cellOf("tool"), /[|\s,;]/);
  const isNone = tools.length === 1 && tools[0]?.toLowerCase() === "none";
  return {
    question: parseQuestionText(cellOf("question")),
    tools: tools.length === 0 ? undefined : isNone ? [] : tools,
    sources: listIn(cellOf("source")),
    phrases: listIn(cellOf("phrase")),
    attachments: await Promise.all(
      listIn(cellOf("attachment")).map((given) => attachmentOf(given, folder)),
    ),
  };
}

/** The format is in docs/trial-run.md. A fault names its line and cause. */
export async function readQuestions(file: string): Promise<QuestionRow[]> {
  const fail = (line: number, cause: string): never => {
    throw new UsageError(`${file}, line ${line}: ${cause}`);
  };
  const text = new TextDecoder().decode(await readSmall(file)).replace(/\r\n?/g, "\n");
  const garbled = text.search(/[\0\ufffd]/);
  if (garbled >= 0) {
    fail(text.slice(0, garbled).split("\n").length, 'this is not UTF-8. Save it as "CSV UTF-8"');
  }
  const header = findHeader(text);
  if (!header) return fail(1, 'a header row must name the column "question"');
  const { delimiter, names } = header;
  for (const [index, name] of names.entries()) {
    const heading = `the column "${header.cells[index]}"`;
    if (REMARKS.test(name)) continue;
    // A misspelt column would check nothing, and so always pass.
    if (!COLUMNS.some((column) => column === name)) {
      fail(header.line, `${heading} is not question, tools, sources, phrases, attachment or notes`);
    }
    if (names.indexOf(name) < index) fail(header.line, `${heading} is there twice`);
  }

  let lastLine = 0;
  let records: ReturnType<typeof recordsOf>;
  try {
    const on_record: Options["on_record"] = (record, { lines }) => ((lastLine = lines), record);
    records = recordsOf(text, { delimiter, on_record });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    return fail(lastLine + 1, "a quotation mark is not closed");
  }
  const rows: QuestionRow[] = [];
  for (const { cells, line } of records) {
    if (line <= header.line || cells.join() === header.cells.join()) continue;
    const stray = cells.find((cell, index) => cell && index > 0 && !header.cells[index]);
    if (stray) fail(line, `"${stray}" has no column. Put text with a "${delimiter}" in quotes`);
    const cellOf = (column: Column): string => cells[names.indexOf(column)] ?? "";
    if (!COLUMNS.some(cellOf) || FOOTER.test(cells[0] ?? "")) continue;
    const row = await rowOf(cellOf, dirname(file)).catch((e: Error) => fail(line, e.message));
    rows.push({ line, ...row });
  }
  if (rows.length === 0) throw new UsageError(`${file} holds no questions`);
  return rows;
}
