import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { engine } from "../../support/database";
import { openStage } from "../../support/scene";

test.runIf(engine === "sqlite")(
  "a full disk is named, costs nothing and harms nothing",
  async () => {
    const stage = await openStage({ start: false });
    onTestFinished(() => stage.forum.close());
    const { store, quotas } = stage.server.docent;
    const alice = await stage.panelOf("alice");
    const kept = await alice.ask("Before");

    // SQLite reports this limit just as it does a full disk.
    await sql`pragma max_page_count = 1`.execute(store.db);
    await expect(alice.ask("字".repeat(3000))).rejects.toThrow(/507.*no room left/);
    expect((await quotas.balance(alice.session.member.id, "low")).left).toBe(49);

    await sql`pragma max_page_count = 1000000`.execute(store.db);
    expect((await sql`pragma integrity_check`.execute(store.db)).rows).toEqual([
      { integrity_check: "ok" },
    ]);
    const { conversationId } = kept;
    expect((await alice.ask("After", { conversationId })).status).toBe("done");
    const { body } = await alice.call("GET", `/conversations/${conversationId}`);
    expect(body.exchanges.map((it: { question: string }) => it.question)).toEqual([
      "Before",
      "After",
    ]);
  },
);
