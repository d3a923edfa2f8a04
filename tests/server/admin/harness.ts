import { randomUUID } from "node:crypto";
import type { Insertable } from "kysely";
import type { Store, Tables } from "../../../server/store/store";
import type { DocentOptions } from "../../support/docent";
import { openStage } from "../../support/scene";

export type AdminStage = Awaited<ReturnType<typeof openAdminStage>>;

export async function openAdminStage(options: DocentOptions = {}) {
  const stage = await openStage(options);
  const client = await stage.panelOf("admin");
  return {
    ...stage,
    client,
    admin: (method: string, path: string, body?: unknown) =>
      client.call(method, `/admin/${path}`, body),
  };
}

type Row = Insertable<Tables["answers"]>;

/** Stores answers that nobody asked for, and gives their ids. */
export async function addAnswers({ db }: Store, rows: Partial<Row>[]): Promise<string[]> {
  const filled = rows.map((row) => ({
    id: randomUUID(),
    at: Date.now(),
    surface: "panel",
    question: "A question",
    answer: "An answer",
    status: "done",
    found: 3,
    first_word_ms: 400,
    total_ms: 2000,
    tokens: 900,
    micro_dollars: 250,
    ...row,
  }));
  for (let from = 0; from < filled.length; from += 500) {
    await db
      .insertInto("answers")
      .values(filled.slice(from, from + 500))
      .execute();
  }
  return filled.map(({ id }) => id);
}
