import { estimateTokens } from "../../models/tokens";
import type { Store } from "../../store/store";
import { SEARCH_ENGINES } from "../engines/engines";
import { termsOf } from "../text/words";
import { inBatches } from "./in-batches";
import { oneOf } from "./one-of";
import { type Db, partOf, plainsIn, readSections, type Section, textToEmbed } from "./sections";
import { readVectors, writeVectors } from "./stored-vectors";

/** Where something changed: at one position of a source or, without one, all through it. */
export interface Place {
  source_id: number;
  position?: number;
}

/** Brings the sections at these places into line with their entries. */
export async function reindex(store: Store, places: Place[]): Promise<void> {
  const { db } = store;
  const sourceIds = oneOf(new Set(places.map((place) => place.source_id)));
  const sectionIds = await sectionsAt(db, places);
  const sections = await readSections(db, sectionIds);
  const standing = sections.filter(({ entries }) => entries.length > 0);
  const emptied = sections.filter(({ entries }) => entries.length === 0).map(({ id }) => id);

  await db.deleteFrom("section_words").where("rowid", "in", oneOf(sectionIds)).execute();
  for (const [id, tokens] of await indexWords(store, standing)) {
    await db.updateTable("sections").set({ tokens }).where("id", "=", id).execute();
  }
  // Unchanged text keeps its vector, and removed text leaves none behind.
  await writeVectors(store, standing, await readVectors(db, sectionIds));

  if (emptied.length === 0) return;
  await db.deleteFrom("sections").where("id", "in", oneOf(emptied)).execute();
  const inUse = db.selectFrom("sections").select("source_id").where("source_id", "in", sourceIds);
  await db
    .deleteFrom("sources")
    .where("id", "in", sourceIds)
    .where("id", "not in", inUse)
    .execute();
}

/** Creates those that are missing, and gives each its source's shelf. */
async function sectionsAt(db: Db, places: Place[]): Promise<number[]> {
  const whole = places.filter((it) => it.position === undefined).map((it) => it.source_id);
  const parts = [
    ...(await db
      .selectFrom("sections")
      .select(["source_id", "part"])
      .where("source_id", "in", oneOf(whole))
      .execute()),
    ...places.flatMap(({ source_id, position }) =>
      position ? { source_id, part: partOf(position) } : [],
    ),
  ];
  const sources = await db
    .selectFrom("sources")
    .select(["id", "shelf"])
    .where("id", "in", oneOf(new Set(parts.map((it) => it.source_id))))
    .execute();
  const shelves = new Map(sources.map(({ id, shelf }) => [id, shelf]));
  const distinct = new Map(parts.map((it) => [`${it.source_id} ${it.part}`, it]));
  const rows = [...distinct.values()].map((it) => ({
    ...it,
    shelf: shelves.get(it.source_id)!,
    tokens: 0,
    embedded_by: "",
  }));
  const saved = await inBatches(rows, (values) =>
    db
      .insertInto("sections")
      .values(values)
      .onConflict((conflict) =>
        conflict
          .columns(["source_id", "part"])
          .doUpdateSet((eb) => ({ shelf: eb.ref("excluded.shelf"), embedded_by: "" })),
      )
      .returning("id"),
  );
  // The keyword engine writes out all that it has gathered whenever ids go backwards.
  return saved.map(({ id }) => id).sort((a, b) => a - b);
}

/** Returns each section's tokens by its id, since they are counted from the same text. */
export async function indexWords(
  { db, engine }: Store,
  sections: Section[],
): Promise<Map<number, number>> {
  const texts = sections.map((section) => ({ ...section, plains: plainsIn(section) }));
  await SEARCH_ENGINES[engine].addWords(
    db,
    texts.map(({ title, plains, ...section }) => ({
      ...section,
      title: termsOf(title),
      body: termsOf(plains.join(" ")),
    })),
  );
  return new Map(texts.map(({ id, title, plains }) => [id, tokensOf(title, plains)]));
}

function tokensOf(title: string, plains: string[]): number {
  return plains.reduce((sum, plain) => sum + estimateTokens(textToEmbed(title, plain)), 0);
}
