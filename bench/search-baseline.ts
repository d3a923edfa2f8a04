import Database from "libsql";

const UNSPACED = /[\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff]+/g;

function withPairs(text: string): string {
  return text.replace(UNSPACED, (run) => {
    const pairs = Array.from({ length: Math.max(1, run.length - 1) }, (_, i) =>
      run.slice(i, i + 2),
    );
    return ` ${pairs.join(" ")} `;
  });
}

/** FTS5 as it comes: one row a topic, any of the query's words, and the default BM25. */
export function plainKeywordSearch(
  topics: Iterable<[number, string]>,
): (query: string) => number[] {
  const database = new Database(":memory:");
  database.exec(
    "create virtual table words using fts5(text, content='', tokenize='porter unicode61')",
  );
  const insert = database.prepare("insert into words (rowid, text) values (?, ?)");
  database.exec("begin");
  for (const [id, text] of topics) insert.run([id, withPairs(text)]);
  database.exec("commit");
  const select = database
    .prepare("select rowid from words where words match ? order by bm25(words), rowid limit 100")
    .raw();
  return (query) => {
    const words = [
      ...new Set(
        withPairs(query)
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu),
      ),
    ];
    const match = words.map((word) => `"${word}"`).join(" OR ");
    return match ? (select.all([match]) as number[][]).flat() : [];
  };
}
