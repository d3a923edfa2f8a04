import { randomUUID } from "node:crypto";
import { Hono } from "hono";
import type { AnswerFilter } from "../../protocol/admin";
import { Failure } from "../failure";
import type { AdminParts } from "./parts";
import { queriesOf } from "./queries";

const TICKET_MS = 60_000;

/**
 * A link cannot carry the token, and an export may be too large for a page to hold. So an admin is
 * given an address that works once, for a minute.
 */
export async function offerDownload(
  { store }: Pick<AdminParts, "store">,
  filter: AnswerFilter,
): Promise<string> {
  const path = `downloads/${filter}/${randomUUID()}`;
  const ticket = { path, expires_at: Date.now() + TICKET_MS };
  await store.db.deleteFrom("download_tickets").where("expires_at", "<", Date.now()).execute();
  await store.db.insertInto("download_tickets").values(ticket).execute();
  return path;
}

export function downloadRoutes(parts: AdminParts): Hono {
  return new Hono().get("/:filter/:ticket", async (c) => {
    const { filter, ticket } = c.req.param();
    await parts.store.db
      .deleteFrom("download_tickets")
      .where("path", "=", `downloads/${filter}/${ticket}`)
      .where("expires_at", ">", Date.now())
      .returning("path")
      .executeTakeFirstOrThrow(() => new Failure("not_found"));

    let before: string | undefined;
    const body = new ReadableStream<Uint8Array>({
      async pull(controller) {
        const { csv, next } = await queriesOf(parts).call("csv", filter as AnswerFilter, before);
        controller.enqueue(csv);
        if (next) before = next;
        else controller.close();
      },
    });
    return c.body(body, 200, {
      "content-type": "text/csv; charset=utf-8",
      "content-disposition": `attachment; filename="docent-answers-${filter}.csv"`,
    });
  });
}
