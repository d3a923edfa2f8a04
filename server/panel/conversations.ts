import type { Selectable, UpdateQueryBuilder, UpdateResult } from "kysely";
import type {
  ConversationPage,
  ConversationSummary,
  Exchange,
  Problem,
  Source,
} from "../../protocol/conversation";
import { excerptOf, type Provenance } from "../agent/evidence";
import type { Viewed } from "../answers/pages";
import { Failure } from "../failure";
import { erasePlace } from "../store/erase";
import type { Lease } from "../store/leases";
import type { Store, Tables } from "../store/store";
import { panelPlace } from "./history";

export interface StoredExchange {
  exchange: Exchange;
  position: number;
  viewed?: Viewed;
  provenance: Provenance[];
}

const PAGE_SIZE = 30;
const TITLE_LENGTH = 80;

function summaryOf(row: Selectable<Tables["conversations"]>): ConversationSummary {
  return { id: row.id, title: row.title, updatedAt: new Date(row.updated_at).toISOString() };
}

function exchangeOf(
  row: Selectable<Tables["exchanges"]> & { rating?: number | null },
): StoredExchange {
  return {
    exchange: {
      id: row.id,
      conversationId: row.conversation_id,
      question: row.question,
      answer: row.answer,
      sources: JSON.parse(row.sources) as Source[],
      status: row.status,
      problem: row.problem ? (JSON.parse(row.problem) as Problem) : undefined,
      rating: row.rating === 1 || row.rating === -1 ? row.rating : undefined,
      createdAt: new Date(row.created_at).toISOString(),
    },
    position: row.position,
    viewed: row.topic_id
      ? { topicId: row.topic_id, postNumber: row.post_number ?? undefined }
      : undefined,
    provenance: JSON.parse(row.origins) as Provenance[],
  };
}

function answerColumns({
  exchange,
  provenance,
}: StoredExchange): Pick<
  Tables["exchanges"],
  "answer" | "sources" | "origins" | "status" | "problem"
> {
  return {
    answer: exchange.answer,
    sources: JSON.stringify(exchange.sources),
    origins: JSON.stringify(provenance),
    status: exchange.status,
    problem: exchange.problem ? JSON.stringify(exchange.problem) : null,
  };
}

function answerUpdate(
  db: Store["db"],
  stored: StoredExchange,
): UpdateQueryBuilder<Tables, "exchanges", "exchanges", UpdateResult> {
  return db
    .updateTable("exchanges")
    .set(answerColumns(stored))
    .where("id", "=", stored.exchange.id);
}

/** Members' panel conversations. Another member's is as good as missing. */
export class Conversations {
  constructor(private readonly store: Store) {}

  async list(memberId: number, before?: { at: number; id: string }): Promise<ConversationPage> {
    let query = this.store.db
      .selectFrom("conversations")
      .selectAll()
      .where("member_id", "=", memberId);
    if (before) {
      query = query.where((eb) =>
        eb(eb.refTuple("updated_at", "id"), "<", eb.tuple(before.at, before.id)),
      );
    }
    const rows = await query
      .orderBy("updated_at", "desc")
      .orderBy("id", "desc")
      .limit(PAGE_SIZE + 1)
      .execute();
    const last = rows.length > PAGE_SIZE ? rows[PAGE_SIZE - 1] : undefined;
    return {
      conversations: rows.slice(0, PAGE_SIZE).map(summaryOf),
      next: last && `${last.updated_at}_${last.id}`,
    };
  }

  async summary(memberId: number, id: string): Promise<ConversationSummary> {
    const row = await this.store.db
      .selectFrom("conversations")
      .selectAll()
      .where("id", "=", id)
      .where("member_id", "=", memberId)
      .executeTakeFirstOrThrow(() => new Failure("not_found"));
    return summaryOf(row);
  }

  /** The latest exchanges, oldest first, of a conversation whose owner has been checked. */
  async exchanges(conversationId: string, limit: number): Promise<StoredExchange[]> {
    const rows = await this.store.db
      .selectFrom("exchanges")
      .selectAll()
      .select((eb) =>
        eb
          .selectFrom("answers")
          .select("rating")
          .whereRef("answers.id", "=", "exchanges.id")
          .as("rating"),
      )
      .where("conversation_id", "=", conversationId)
      .orderBy("position", "desc")
      .limit(limit)
      .execute();
    return rows.map(exchangeOf).reverse();
  }

  /** Undefined when nobody has used the id. */
  async exchange(memberId: number, id: string): Promise<StoredExchange | undefined> {
    const row = await this.store.db
      .selectFrom("exchanges")
      .selectAll()
      .where("id", "=", id)
      .executeTakeFirst();
    if (row) await this.summary(memberId, row.conversation_id);
    return row && exchangeOf(row);
  }

  /** Adds the exchange, or replaces its answer if it is being retried. */
  async begin(memberId: number, stored: StoredExchange): Promise<void> {
    const { id, conversationId, question, createdAt } = stored.exchange;
    const now = Date.now();
    await this.store.db.transaction().execute(async (db) => {
      const title = excerptOf(question, TITLE_LENGTH);
      await db
        .insertInto("conversations")
        .values({ id: conversationId, member_id: memberId, title, updated_at: now })
        .onConflict((conflict) => conflict.column("id").doUpdateSet({ updated_at: now }))
        .execute();
      await db
        .insertInto("exchanges")
        .values({
          id,
          conversation_id: conversationId,
          position: stored.position,
          question,
          topic_id: stored.viewed?.topicId ?? null,
          post_number: stored.viewed?.postNumber ?? null,
          created_at: Date.parse(createdAt),
          ...answerColumns(stored),
        })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(answerColumns(stored)))
        .execute();
    });
  }

  async saveSoFar(stored: StoredExchange): Promise<void> {
    await answerUpdate(this.store.db, stored).where("status", "=", "streaming").execute();
  }

  /** Fails without the lease: whoever took it has refunded this answer, or is writing another. */
  finish(stored: StoredExchange, lease: Lease): Promise<void> {
    return this.store.db.transaction().execute(async (db) => {
      await lease.confirm(db);
      await answerUpdate(db, stored).execute();
    });
  }

  async rate(memberId: number, exchangeId: string, rating: number | null): Promise<void> {
    await this.store.db
      .updateTable("answers")
      .set({ rating })
      .where("id", "=", exchangeId)
      .where("member_id", "=", memberId)
      .returning("id")
      .executeTakeFirstOrThrow(() => new Failure("not_found"));
  }

  async delete(memberId: number, id: string): Promise<void> {
    await this.summary(memberId, id);
    await erasePlace(this.store, panelPlace(id));
    await this.store.db.deleteFrom("conversations").where("id", "=", id).execute();
  }
}
