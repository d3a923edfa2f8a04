import { finished } from "node:stream";
import { leanFetch, type Reply } from "../../lean-fetch";
import { relayedFetch } from "./relay";

/** A second thread costs memory, which a forum with fewer answers at once need not spend. */
const MOST_ON_THIS_THREAD = 20;

let inProgress = 0;
const leave = (): void => void inProgress--;

/** `fetch` for chat models. Reading a crowd's streams is half of the work, and gets its own core. */
export async function streamFetch(url: string | URL, init: RequestInit = {}): Promise<Reply> {
  if (inProgress >= MOST_ON_THIS_THREAD) return relayedFetch(url, init);
  inProgress++;
  const replying = leanFetch(url, init);
  replying.then((reply) => finished(reply.source, leave), leave);
  return replying;
}
