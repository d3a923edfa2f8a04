import type { Expression, ExpressionBuilder, SqlBool } from "kysely";
import type { Tables } from "../../store/store";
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

/** Stores those of the vectors whose texts the section has now. */
async function writeVectors(
  db: Db,
  section: Section,
  { model, byHash }: SectionVectors,
): Promise<void> {
  const wanted = [...textsToEmbed(section).keys()];
  const hashes = wanted.filter((hash) => byHash.has(hash));
  const vectors = hashes.map((hash) => byHash.get(hash)!);
  await db.deleteFrom("section_vectors").where("section_id", "=", section.id).execute();
  if (vectors[0]) {
    await db
      .insertInto("section_vectors")
      .values({
        section_id: section.id,
        model,
        dimensions: vectors[0].length,
        hashes: JSON.stringify(hashes),
        vectors: Buffer.concat(
          vectors.map((it) => new Uint8Array(it.buffer, it.byteOffset, it.length)),
        ),
      })
      .execute();
  }
  const embedded_by = hashes.length === wanted.length ? model : "";
  await db.updateTable("sections").set({ embedded_by }).where("id", "=", section.id).execute();
}

/** After a change: unchanged text keeps its vector, and removed text leaves none behind. */
export async function keepStandingVectors(db: Db, sections: Section[]): Promise<void> {
  const stored = await readVectors(
    db,
    sections.map(({ id }) => id),
  );
  for (const section of sections) {
    const vectors = stored.get(section.id);
    if (vectors) await writeVectors(db, section, vectors);
  }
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

export async function storedDimensions(db: Db, model: string): Promise<number | undefined> {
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
  db: Db,
  model: string,
  sectionIds: number[],
  embedded: Map<string, Float32Array | undefined>,
): Promise<void> {
  const dimensions =
    [...embedded.values()].find(Boolean)?.length ?? (await storedDimensions(db, model));
  if (dimensions) await expectDimensions(db, model, dimensions);
  else if (embedded.size > 0) throw new Error(`${model} refused every text`);
  const added = [...embedded].map(
    ([hash, vector]) =>
      [hash, vector ? quantised(vector) : new Int8Array(dimensions ?? 0)] as const,
  );
  const stored = await readVectors(db, sectionIds);
  for (const section of await readSections(db, sectionIds)) {
    const old = stored.get(section.id);
    const byHash = new Map([...(old?.model === model ? old.byHash : []), ...added]);
    await writeVectors(db, section, { model, byHash });
  }
}
