import { Hono } from "hono";
import { z } from "zod";
import type { Correction } from "../../protocol/admin";
import { readRecord } from "../answers/journal";
import { bodyOf, type SignedIn } from "../http/requests";
import { checkedAudience } from "../knowledge/documents/audience";
import { InvalidSettings } from "../settings/settings";
import type { Store } from "../store/store";
import { type Locale, translate } from "../texts";
import { isoTime } from "./answer-query";
import type { AdminParts } from "./parts";
import { Refusal, validated } from "./refusal";

const correctionText = z.object({
  question: z.string().trim().min(1).max(300),
  answer: z.string().trim().min(1).max(20_000),
  // No default: the question may have been private, so the audience is always the admin's choice.
  groups: z
    .array(
      z
        .string()
        .trim()
        .regex(/^@?[^@\s]+$/),
    )
    .min(1)
    .max(50),
});

/** Newest first: all of them, or the one for an answer. */
export async function listCorrections({ db }: Store, answerId?: string): Promise<Correction[]> {
  const all = db.selectFrom("corrections").selectAll().orderBy("at", "desc");
  const rows = await (answerId ? all.where("answer_id", "=", answerId) : all).execute();
  return rows.map(({ answer_id, document_id, groups, at, ...texts }) => ({
    ...texts,
    answerId: answer_id,
    groups: JSON.parse(groups) as string[],
    at: isoTime(at),
  }));
}

function audienceOf(typed: string[], locale: Locale, parts: AdminParts): Promise<string[]> {
  return checkedAudience(typed, parts, (name) => {
    const reason = translate(locale, "console.refusals.no_group", { name });
    return new InvalidSettings([{ field: "groups", reason }]);
  });
}

/** Each correction is a document of the index, and so falls under the audience rule. */
export function correctionRoutes(parts: AdminParts): Hono<SignedIn> {
  const { store, knowledge } = parts;
  return new Hono<SignedIn>()
    .get("/corrections", async (c) => c.json(await listCorrections(store)))
    .put("/corrections/:id", async (c) => {
      const answerId = c.req.param("id");
      const { member, locale } = c.var.asker;
      const body = await bodyOf(c, z.unknown());
      const { question, answer, groups: typed } = validated(correctionText, body, locale);
      const [earlier] = await listCorrections(store, answerId);
      if (!earlier && !(await readRecord(store, answerId))) throw new Refusal("no_answer");

      const groups = await audienceOf(typed, locale, parts);
      const page = { title: question, markdown: answer };
      const { id } = await knowledge.documents.addText(`correction:${answerId}`, page, groups);
      const values = {
        ...{ question, answer, groups: JSON.stringify(groups) },
        ...{ document_id: id, username: member.username, at: Date.now() },
      };
      await store.db
        .insertInto("corrections")
        .values({ answer_id: answerId, ...values })
        .onConflict((conflict) => conflict.column("answer_id").doUpdateSet(values))
        .execute();
      return c.body(null, 204);
    })
    .delete("/corrections/:id", async (c) => {
      const row = await store.db
        .selectFrom("corrections")
        .select("document_id")
        .where("answer_id", "=", c.req.param("id"))
        .executeTakeFirst();
      if (row) await knowledge.documents.remove(String(row.document_id));
      return c.body(null, 204);
    });
}
