import { oneOf } from "../index/one-of";
import { type Db, readSections, type Section, type StoredEntry } from "../index/sections";
import { readVectors } from "../index/stored-vectors";
import { termFinder } from "../text/words";
import type { Boosts } from "./boosts";
import { bestPartOf, type Excerpt, excerptsOf, type Match, matchesIn } from "./excerpts";
import { fitOf, namesTitle, type Yardstick } from "./fit";
import { type Term, weightOf } from "./keyword-search";

export interface Finding extends Pick<Section, "sourceId" | "shelf" | "title"> {
  excerpts: Excerpt[];
  /** The share of the question's own wording, its context aside, that the best excerpt has. */
  ownShare: number;
  /** One or more when it is worth answering from. */
  fit: number;
}

export interface Wanted extends Yardstick {
  ownTerms: Term[];
  meaning?: { model: string; query: Float32Array };
  boosts: Boosts;
}

/** Reads the sections, picks what to quote from each and judges how well that fits. */
export async function findingsIn(db: Db, sectionIds: number[], wanted: Wanted): Promise<Finding[]> {
  const { terms, ownTerms, meaning, boosts } = wanted;
  const sections = await readSections(db, sectionIds);
  const stored = meaning && (await readVectors(db, sectionIds));
  const companions = await questionsAndAnswers(db, sections);
  const termsIn = termFinder(terms.map(({ text }) => text));

  return sections.map((section) => {
    const { id, sourceId, shelf, title } = section;
    const vectors = stored?.get(id);
    const isEmbedded = meaning && vectors?.model === meaning.model;
    const probe = {
      terms,
      termsIn,
      boosts,
      meaning: isEmbedded ? { ...meaning, ...vectors } : undefined,
    };
    const matches = matchesIn(section, probe);
    const matchOf = (entry: StoredEntry): Match =>
      matches.find((it) => it.entry.id === entry.id) ?? bestPartOf(entry, title, probe);
    const brought = companions.filter((entry) => entry.source_id === sourceId).map(matchOf);
    const ownFound = ownTerms.filter(({ text }) => matches[0]?.found.has(text));
    return {
      sourceId,
      shelf,
      title,
      excerpts: excerptsOf(matches, brought),
      ownShare: ownTerms.length > 0 ? weightOf(ownFound) / weightOf(ownTerms) : 1,
      fit: Math.max(Number(namesTitle(terms, title)), ...matches.map((it) => fitOf(it, wanted))),
    };
  });
}

async function questionsAndAnswers(db: Db, sections: Section[]): Promise<StoredEntry[]> {
  const topicIds = sections.map((it) => it.sourceId).filter((id) => id > 0);
  const entries = await db
    .selectFrom("entries")
    .selectAll()
    .where("source_id", "in", oneOf(topicIds))
    .where((eb) => eb("position", "=", 1).or("accepted", "=", 1))
    .execute();
  return entries.sort((a, b) => a.position - b.position);
}
