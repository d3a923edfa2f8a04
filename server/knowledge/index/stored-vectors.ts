import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import type { Store, Tables } from "../../store/store";
import { SEARCH_ENGINES } from "../engines/engines";
import type { EmbeddedSection } from "../engines/search-engine";
import { inBatches } from "./in-batches";
import { oneOf } from "./one-of";
import { quantised, vectorsIn } from "./quantise";
import { type Db, readSections, type Section, textsToEmbed } from "./sections";

export interface SectionVectors {
  model: string;
  byHash: Map<string, Int8Array>;
}

/** Texts that have no vector yet, by their hashes, and the sections that they are from. */
export interface Unembedded {
  sectionIds: number[];
  texts: Map<string, string>;
}

export async function readVectors(
  db: Db,
  sectionIds: number[],
): Promise<Map<number, SectionVectors>> {
  const rows = await db
    .selectFrom("section_vectors")
    .selectAll()
    .where("section_id", "in", oneOf(sectionIds))
    .execute();
  return new Map(
    rows.map(({ section_id, model, dimensions, hashes, vectors }) => {
      const parts = vectorsIn(vectors, dimensions);
      const byHash = new Map((JSON.parse(hashes) as string[]).map((hash, i) => [hash, parts[i]!]));
      return [section_id, { model, byHash }];
    }),
  );
}

/** Of the vectors on offer for each section, stores those whose texts it has now. */
export async function writeVectors(
  store: Store,
  sections: Section[],
  offered: Map<number, SectionVectors>,
): Promise<void> {
  const kept = sections.flatMap((section) => {
    const { model, byHash } = offered.get(section.id) ?? {};
    if (!model || !byHash) return [];
    const wanted = [...textsToEmbed(section).keys()];
    const hashes = wanted.filter((hash) => byHash.has(hash));
    const vectors = hashes.map((hash) => byHash.get(hash)!);
    const embeddedBy = hashes.length === wanted.length ? model : "";
    return { id: section.id, shelf: section.shelf, model, hashes, vectors, embeddedBy };
  });
  if (kept.length > 0) await replaceVectors(store, kept);
  for (const embedded_by of new Set(kept.map((it) => it.embeddedBy))) {
    const ids = kept.filter((it) => it.embeddedBy === embedded_by).map(({ id }) => id);
    await store.db
      .updateTable("sections")
      .set({ embedded_by })
      .where("id", "in", oneOf(ids))
      .execute();
  }
}

export async function replaceVectors(
  { db, engine }: Store,
  sections: (EmbeddedSection & { hashes: string[] })[],
): Promise<void> {
  const ids = oneOf(sections.map(({ id }) => id));
  await db.deleteFrom("section_vectors").where("section_id", "in", ids).execute();
  const rows = sections
    .filter(({ vectors }) => vectors.length > 0)
    .map(({ id, model, hashes, vectors }) => ({
      section_id: id,
      model,
      dimensions: vectors[0]!.length,
      hashes: JSON.stringify(hashes),
      vectors: Buffer.concat(
        vectors.map((it) => new Uint8Array(it.buffer, it.byteOffset, it.length)),
      ),
    }));
  await inBatches(rows, (values) => db.insertInto("section_vectors").values(values));
  await SEARCH_ENGINES[engine].indexVectors?.(db, sections);
}

/** As two ranges, since `!=` cannot use an index. */
export function isNotEmbeddedBy(
  model: string,
): (eb: ExpressionBuilder<Tables, "sections">) => Expression<SqlBool> {
  return (eb) => eb("embedded_by", "<", model).or("embedded_by", ">", model);
}

export async function findUnembedded(db: Db, model: string, most: number): Promise<Unembedded> {
  const rows = await db
    .selectFrom("sections")
    .select("id")
    .where(isNotEmbeddedBy(model))
    .limit(Math.ceil(most / 3))
    .execute();
  const ids = rows.map(({ id }) => id);
  const stored = await readVectors(db, ids);
  const found: Unembedded = { sectionIds: [], texts: new Map() };
  for (const section of await readSections(db, ids)) {
    if (found.texts.size === most) break;
    found.sectionIds.push(section.id);
    const vectors = stored.get(section.id);
    for (const [hash, text] of textsToEmbed(section)) {
      const isEmbedded = vectors?.model === model && vectors.byHash.has(hash);
      if (!isEmbedded && found.texts.size < most) found.texts.set(hash, text);
    }
  }
  return found;
}

async function storedDimensions(db: Db, model: string): Promise<number | undefined> {
  const first = db.selectFrom("section_vectors").select("dimensions").where("model", "=", model);
  return (await first.limit(1).executeTakeFirst())?.dimensions;
}

/** Vectors of another length mean that the name now stands for another model. */
export async function expectDimensions(db: Db, model: string, dimensions: number): Promise<void> {
  if (((await storedDimensions(db, model)) ?? dimensions) === dimensions) return;
  await db
    .updateTable("sections")
    .set({ embedded_by: "" })
    .where("embedded_by", "=", model)
    .execute();
  await db.deleteFrom("section_vectors").where("model", "=", model).execute();
}

/** A text that the model refused is stored as zeros, which match nothing and are not sent again. */
export async function addVectors(
  store: Store,
  model: string,
  sectionIds: number[],
  embedded: Map<string, Float32Array | undefined>,
): Promise<void> {
  const { db } = store;
  const dimensions =
    [...embedded.values()].find(Boolean)?.length ?? (await storedDimensions(db, model));
  if (dimensions) await expectDimensions(db, model, dimensions);
  else if (embedded.size > 0) throw new Error(`${model} refused every text`);
  const added = [...embedded].map(
    ([hash, vector]) =>
      [hash, vector ? quantised(vector) : new Int8Array(dimensions ?? 0)] as const,
  );
  const stored = await readVectors(db, sectionIds);
  const offered = sectionIds.map((id): [number, SectionVectors] => {
    const old = stored.get(id);
    return [
      id,
      { model, byHash: new Map([...(old?.model === model ? old.byHash : []), ...added]) },
    ];
  });
  await writeVectors(store, await readSections(db, sectionIds), new Map(offered));
}
