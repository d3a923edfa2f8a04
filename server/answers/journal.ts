import type { Selectable } from "kysely";
import type { Log } from "../log";
import type { Environment } from "../settings/environment";
import type { Store, Tables } from "../store/store";
import type { Answer, Question } from "./question";
import type { TraceExport } from "./trace-export";
import { type Trace, withoutText } from "./trace";

export type AnswerRecord = Selectable<Tables["answers"]> & { trace?: Trace };

interface Facts {
  at: number;
  found: number | null;
  firstWordMs: number | null;
  totalMs: number;
  trace: Trace;
}

async function insert(db: Store["db"], { trace, ...row }: AnswerRecord): Promise<void> {
  await db.insertInto("answers").values(row).execute();
  if (!trace) return;
  await db
    .insertInto("traces")
    .values({ answer_id: row.id, trace: JSON.stringify(trace) })
    .execute();
}

/** Keeps a record and a trace of every answer, for admins. */
export class Journal {
  readonly #exporting?: Promise<TraceExport>;

  constructor(private readonly parts: { store: Store; environment: Environment; log: Log }) {
    const { environment } = parts;
    if (environment.OTEL_EXPORTER_OTLP_ENDPOINT) {
      this.#exporting = import("./trace-export").then((it) => it.openTraceExport(environment));
    }
  }

  /** Returns the tokens used. It never rejects: no answer is lost for want of its record. */
  async record(question: Question, answer: Answer, facts: Facts): Promise<number> {
    const { store, log } = this.parts;
    const { id, surface } = question;
    const keepsText = surface !== "dm";
    const trace = keepsText ? facts.trace : withoutText(facts.trace);
    // What the models reported, for when the store has failed to count it.
    let tokens = trace.steps.reduce(
      (sum, { usage }) => sum + (usage ? usage.inputTokens + usage.outputTokens : 0),
      0,
    );
    try {
      const calls = await store.db
        .selectFrom("model_calls")
        .select(["input_tokens", "output_tokens", "micro_dollars"])
        .where("answer_id", "=", id)
        .where("at", ">=", facts.at)
        .execute();
      const metered = calls.reduce((sum, call) => sum + call.input_tokens + call.output_tokens, 0);
      tokens = Math.max(tokens, metered);
      const row = {
        id,
        at: facts.at,
        surface,
        place: question.place ?? null,
        member_id: question.asker?.id ?? question.authorId ?? null,
        question: keepsText ? question.text : null,
        answer: keepsText ? answer.text : null,
        status: answer.status,
        rating: null,
        found: facts.found,
        first_word_ms: facts.firstWordMs,
        total_ms: facts.totalMs,
        tokens,
        micro_dollars: calls.reduce((sum, call) => sum + (call.micro_dollars ?? 0), 0),
      };
      await store.db.transaction().execute(async (db) => {
        // A retry replaces the answer. One that was rated stays for the admins, under another id.
        const earlier = await readRecord({ db }, id);
        await db.deleteFrom("answers").where("id", "=", id).execute();
        if (earlier?.rating) await insert(db, { ...earlier, id: `${id}:${earlier.at}` });
        await insert(db, { ...row, trace });
      });
      const { status, found, total_ms } = row;
      log.info({ answerId: id, surface, status, found, ms: total_ms, tokens }, "Answered");
      (await this.#exporting)?.send({ ...row, trace });
    } catch (err) {
      log.error({ err, answerId: id }, "An answer could not be recorded");
    }
    return tokens;
  }

  async close(): Promise<void> {
    await (await this.#exporting)?.close();
  }
}

/** One answer with its trace: the given one, or the latest. */
export async function readRecord(
  { db }: Pick<Store, "db">,
  id?: string,
): Promise<AnswerRecord | undefined> {
  const query = db
    .selectFrom("answers")
    .leftJoin("traces", "traces.answer_id", "answers.id")
    .selectAll("answers")
    .select("trace");
  const row = await (
    id ? query.where("id", "=", id) : query.orderBy("at", "desc").limit(1)
  ).executeTakeFirst();
  return row && { ...row, trace: row.trace ? (JSON.parse(row.trace) as Trace) : undefined };
}
