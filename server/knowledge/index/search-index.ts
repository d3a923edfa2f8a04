import type { Store } from "../../store/store";
import { Thread } from "../../thread";
import type { IndexFunctions } from "./search-index.worker";

/** SQLite and the vector scan are synchronous, so both run off the thread that streams answers. */
export type SearchIndex = Thread<IndexFunctions>;

const SOURCES_PER_REMOVAL = 20;

export function openSearchIndex({ address }: Store, model: string | undefined): SearchIndex {
  return new Thread("search-index", { address, model });
}

/** A few at a time, so that searches and other writers get their turns. */
export async function removeSources(index: SearchIndex, ids: number[]): Promise<void> {
  for (let from = 0; from < ids.length; from += SOURCES_PER_REMOVAL) {
    await index.call("remove", ids.slice(from, from + SOURCES_PER_REMOVAL));
  }
}
