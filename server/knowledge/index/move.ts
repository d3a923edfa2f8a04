import type { Store } from "../../store/store";
import { withGraphBuiltLast } from "../engines/pgvector";
import { indexWords } from "./reindex";
import { readSections } from "./sections";
import { readVectors, writeVectors } from "./stored-vectors";

const SECTIONS_AT_ONCE = 100;

/**
 * Fills PostgreSQL's keyword and vector indexes from SQLite, with nothing embedded again. `to` is
 * in a transaction, and already has the sources, entries and sections.
 */
export async function moveSearchIndex(from: Store, to: Store): Promise<void> {
  const inOrder = from.db.selectFrom("sections").select("id").orderBy("id").limit(SECTIONS_AT_ONCE);
  await withGraphBuiltLast(to.db, async () => {
    let rows = await inOrder.execute();
    while (rows.length > 0) {
      const ids = rows.map(({ id }) => id);
      const sections = await readSections(from.db, ids);
      // SQLite's keyword index cannot give its words back.
      await indexWords(to, sections);
      await writeVectors(to, sections, await readVectors(from.db, ids));
      rows = await inOrder.where("id", ">", ids.at(-1)!).execute();
    }
  });
}
