import type { Store, Tables } from "../../store/store";
import { chunksOf } from "../text/chunks";
import { ownWords } from "../text/markup";
import { inBatches } from "./in-batches";
import { oneOf } from "./one-of";
import { type Place, reindex } from "./reindex";
import type { Db, StoredEntry } from "./sections";
import type { Entry, SourceUpdate } from "./updates";

export interface Saved {
  /** The sources in which anything changed. */
  sourceIds: number[];
  /** Entries that were indexed, and whose text has changed or gone. */
  changedEntryIds: number[];
}

type Source = Tables["sources"];

const differ = <T extends object>(a: T, b: NoInfer<T> | undefined): boolean =>
  (Object.keys(a) as (keyof T)[]).some((key) => a[key] !== b?.[key]);

// The database would cut a text at a null and mend half a character, so it would never compare equal.
const storable = (text: string): string => Buffer.from(text.replaceAll("\0", "")).toString();

function rowOf(entry: Entry, sourceId: number, old: StoredEntry | undefined): StoredEntry {
  return {
    id: entry.id,
    source_id: sourceId,
    position: entry.position,
    user_id: entry.userId ?? null,
    username: entry.username ?? null,
    author_groups: JSON.stringify(entry.authorGroups ?? []),
    accepted: Number(entry.accepted ?? old?.accepted ?? false),
    url: entry.url ?? null,
    chunks: JSON.stringify(chunksOf(ownWords(entry.markdown))),
  };
}

/** Applies the updates, and indexes again just the sections that they change. */
export async function save(store: Store, updates: SourceUpdate[]): Promise<Saved> {
  const { db } = store;
  const sourceIds = updates.map(({ id }) => id);
  const entryIds = updates.flatMap(({ entries = [], gone = [] }) => [
    ...gone,
    ...entries.map(({ id }) => id),
  ]);
  const oldSources = await db
    .selectFrom("sources")
    .selectAll()
    .where("id", "in", oneOf(sourceIds))
    .execute();
  const oldEntries = await db
    .selectFrom("entries")
    .selectAll()
    .where("id", "in", oneOf(entryIds))
    .execute();
  const sourceById = new Map(oldSources.map((source) => [source.id, source]));
  const entryById = new Map(oldEntries.map((entry) => [entry.id, entry]));

  const sources: Source[] = [];
  const rows: StoredEntry[] = [];
  const goneRows: StoredEntry[] = [];
  const places: Place[] = [];
  const changedEntryIds: number[] = [];
  for (const { id, details, entries = [], gone = [] } of updates) {
    const old = sourceById.get(id);
    if (!old && (!details || entries.length === 0)) continue;
    if (details) {
      const tags = details.tags ? JSON.stringify(details.tags) : (old?.tags ?? "[]");
      const source = { id, shelf: details.shelf, title: storable(details.title), tags };
      if (differ(source, old)) sources.push(source);
      if (old && differ({ ...source, tags: old.tags }, old)) places.push({ source_id: id });
    }
    goneRows.push(
      ...gone.flatMap((it) => entryById.get(it) ?? []).filter((it) => it.source_id === id),
    );
    for (const entry of entries) {
      const before = entryById.get(entry.id);
      const row = rowOf(entry, id, before);
      if (!differ(row, before)) continue;
      rows.push(row);
      if (before && before.username !== row.username) await renameAuthor(db, row);
      if (before && before.chunks !== row.chunks) changedEntryIds.push(row.id);
      const { source_id, position, chunks } = row;
      if (differ({ source_id, position, chunks }, before)) places.push(row, before ?? row);
    }
  }

  const goneIds = goneRows.map(({ id }) => id);
  const replaced = [...goneIds, ...rows.map(({ id }) => id)];
  if (sources.length + replaced.length === 0) return { sourceIds: [], changedEntryIds };
  await db
    .deleteFrom("sources")
    .where("id", "in", oneOf(sources.map(({ id }) => id)))
    .execute();
  await inBatches(sources, (values) => db.insertInto("sources").values(values));
  await db.deleteFrom("entries").where("id", "in", oneOf(replaced)).execute();
  await inBatches(rows, (values) => db.insertInto("entries").values(values));
  await reindex(store, [...places, ...goneRows]);
  const touched = [...rows, ...goneRows].map((row) => row.source_id);
  return {
    sourceIds: [...new Set([...sources.map(({ id }) => id), ...touched])],
    changedEntryIds: [...changedEntryIds, ...goneIds],
  };
}

export async function remove(db: Db, sourceIds: number[]): Promise<void> {
  const ids = oneOf(sourceIds);
  const sections = db.selectFrom("sections").select("id").where("source_id", "in", ids);
  await db.deleteFrom("section_words").where("rowid", "in", sections).execute();
  await db.deleteFrom("sections").where("source_id", "in", ids).execute();
  await db.deleteFrom("entries").where("source_id", "in", ids).execute();
  await db.deleteFrom("sources").where("id", "in", ids).execute();
}

async function renameAuthor(db: Db, { user_id, username }: StoredEntry): Promise<void> {
  if (user_id === null) return;
  await db.updateTable("entries").set({ username }).where("user_id", "=", user_id).execute();
}
