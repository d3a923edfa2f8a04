import { Hono } from "hono";
import { sql } from "kysely";
import { z } from "zod";
import { ANSWER_FILTERS, type AnswerDetail, type AnswerPage } from "../../protocol/admin";
import { type AnswerRecord, readRecord } from "../answers/journal";
import { bodyOf, parsed, type SignedIn } from "../http/requests";
import { answersBefore, CURSOR, cursorAfter, isoTime } from "./answer-query";
import { listCorrections } from "./correction-routes";
import { offerDownload } from "./downloads";
import type { AdminParts } from "./parts";
import { queriesOf } from "./queries";
import { Refusal } from "./refusal";

const PAGE_SIZE = 50;

const listing = z.object({
  filter: z.enum(ANSWER_FILTERS).default("all"),
  before: z.string().regex(CURSOR).optional(),
});

function forumPathOf(place: string | null): string | undefined {
  const [kind, id] = place?.split(":") ?? [];
  return kind === "topic" ? `/t/${id}` : kind === "chat" ? `/chat/c/-/${id}` : undefined;
}

function detailOf(record: AnswerRecord, { forum, members }: AdminParts): AnswerDetail {
  const { id, surface, status, question, answer, rating, tokens, trace, member_id } = record;
  const path = surface === "dm" ? undefined : forumPathOf(record.place);
  return {
    ...{ id, surface, status, question, answer, rating, tokens },
    at: isoTime(record.at),
    member: member_id
      ? { id: member_id, username: members.recall(member_id, Infinity)?.username }
      : undefined,
    url: path && forum.url + path,
    firstWordMs: record.first_word_ms,
    totalMs: record.total_ms,
    dollars: record.micro_dollars / 1e6,
    problem: trace?.problem,
    sources: trace?.sources ?? [],
    steps: trace?.steps ?? [],
    prompt: trace?.prompt?.map(({ role, content }) => ({ role, text: content })) ?? [],
  };
}

export function answerRoutes(parts: AdminParts): Hono<SignedIn> {
  const { store } = parts;
  return new Hono<SignedIn>()
    .get("/answers", async (c) => {
      const { filter, before } = parsed(listing, c.req.query());
      const rows = await answersBefore(store.db, filter, before)
        .select(["id", "at", "surface", "status", "rating", "first_word_ms as firstWordMs"])
        .select(sql<string | null>`substr(question, 1, 200)`.as("question"))
        .limit(PAGE_SIZE + 1)
        .execute();
      return c.json<AnswerPage>({
        answers: rows.slice(0, PAGE_SIZE).map((row) => ({ ...row, at: isoTime(row.at) })),
        next: rows.length > PAGE_SIZE ? cursorAfter(rows, PAGE_SIZE) : undefined,
      });
    })
    .get("/answers/:id", async (c) => {
      const record = await readRecord(store, c.req.param("id"));
      if (!record) throw new Refusal("no_answer");
      const [correction] = await listCorrections(store, record.id);
      return c.json<AnswerDetail>({ ...detailOf(record, parts), correction });
    })
    .post("/exports", async (c) => {
      const { filter } = await bodyOf(c, listing);
      return c.json({ path: await offerDownload(parts, filter) });
    })
    .get("/gaps", async (c) => c.json(await queriesOf(parts).call("gaps")));
}
