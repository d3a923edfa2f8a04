import { changeState, readState } from "../../store/state";
import type { Store } from "../../store/store";

const KEY = "index corrections";
/** Far more than can be made while one page is read. */
const KEPT = 200;

interface Corrections {
  count: number;
  /** The topics of the latest, oldest first. */
  topicIds: number[];
}

const NONE: Corrections = { count: 0, topicIds: [] };

/** Any process corrects the index when it checks a source. The one that crawls must not undo that. */
export async function noteCorrection(store: Store, topicId: number): Promise<void> {
  await changeState<Corrections>(store, KEY, ({ count, topicIds } = NONE) => ({
    count: count + 1,
    topicIds: [...topicIds, topicId].slice(-KEPT),
  }));
}

/** Gives a test of whether a topic has been corrected since this call. */
export async function watchCorrections(
  store: Store,
): Promise<(topicId: number) => Promise<boolean>> {
  const read = async (): Promise<Corrections> => (await readState<Corrections>(store, KEY)) ?? NONE;
  const since = (await read()).count;
  return async (topicId) => {
    const { count, topicIds } = await read();
    return count > since && topicIds.slice(since - count).includes(topicId);
  };
}
