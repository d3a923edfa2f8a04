import { hash } from "node:crypto";
import { type Kysely, type SelectQueryBuilder, sql } from "kysely";
import { clipToTokens } from "../../models/tokens";
import type { Tables } from "../../store/store";
import { plainText, withoutBlockQuotes } from "../text/markup";
import { oneOf } from "./one-of";

export type Db = Kysely<Tables>;
export type StoredEntry = Tables["entries"];

/** A change to a post costs one section's work, however long its topic is. */
export const SECTION_ENTRIES = 20;
const TITLE_TOKENS = 100;

export const partOf = (position: number): number => Math.floor((position - 1) / SECTION_ENTRIES);

export interface Section {
  id: number;
  sourceId: number;
  shelf: number;
  title: string;
  tags: string;
  entries: StoredEntry[];
}

export interface Chunk {
  markdown: string;
  /** What is searched. It is empty for a chunk that is all markup or quotation. */
  plain: string;
}

export function chunksIn(entry: StoredEntry): Chunk[] {
  const isReply = entry.position > 1 && entry.id > 0;
  return (JSON.parse(entry.chunks) as string[]).map((markdown) => ({
    markdown,
    plain: plainText(isReply ? withoutBlockQuotes(markdown) : markdown),
  }));
}

export function plainsIn({ entries }: Section): string[] {
  return entries.flatMap(chunksIn).flatMap(({ plain }) => plain || []);
}

/** A reply seldom names its subject, so each chunk is embedded under its title. */
export function textToEmbed(title: string, plain: string): string {
  return `${clipToTokens(title, TITLE_TOKENS)}\n${plain}`.trim();
}

export function hashOf(text: string): string {
  return hash("sha256", text, "base64").slice(0, 16);
}

/** A section's texts by their hashes. With no words in it, its title stands for it. */
export function textsToEmbed(section: Section): Map<string, string> {
  const plains = plainsIn(section);
  const texts = (plains.length > 0 ? plains : [""]).map((plain) =>
    textToEmbed(section.title, plain),
  );
  return new Map(texts.filter(Boolean).map((text) => [hashOf(text), text]));
}

/** In the order of the ids. Sections that no longer exist are left out. */
export async function readSections(db: Db, ids: number[]): Promise<Section[]> {
  const heads = await db
    .selectFrom("sections")
    .innerJoin("sources", "sources.id", "sections.source_id")
    .select(["sections.id", "source_id as sourceId", "sections.shelf", "title", "tags"])
    .where("sections.id", "in", oneOf(ids))
    .execute();
  const sections = new Map<number, Section>(heads.map((it) => [it.id, { ...it, entries: [] }]));
  const entries = await entriesOfSections(db, ids).selectAll("entries").execute();
  for (const { sectionId, ...entry } of entries.sort((a, b) => a.position - b.position)) {
    sections.get(sectionId)?.entries.push(entry);
  }
  return ids.flatMap((id) => sections.get(id) ?? []);
}

export function entriesOfSections(
  db: Db,
  ids: number[],
): SelectQueryBuilder<Tables, "sections" | "entries", { sectionId: number }> {
  const start = sql<number>`sections.part * ${sql.lit(SECTION_ENTRIES)}`;
  return db
    .selectFrom("sections")
    .innerJoin("entries", (join) =>
      join
        .onRef("entries.source_id", "=", "sections.source_id")
        .on("position", ">", start)
        .on("position", "<=", sql<number>`${start} + ${sql.lit(SECTION_ENTRIES)}`),
    )
    .select("sections.id as sectionId")
    .where("sections.id", "in", oneOf(ids));
}
