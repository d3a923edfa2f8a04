import { randomUUID } from "node:crypto";
import type { Session, SignedPayload } from "../protocol/session";
import { type CookieSession, signIn } from "../tests/support/forum-session";
import { FIRST_WORD, LAST_WORD } from "./answer-models";
import { type Sight, watchDocent, watchTopic } from "./answer-watching";

/** A bot on a forum. */
export interface Target {
  forumUrl: string;
  /** The sandbox has no message bus, and another password. */
  isReal: boolean;
  bot: string;
  /** The address of Docent's server, if the bot is Docent. */
  docentUrl?: string;
}

/** Milliseconds until the member has the first word, and until they have the stored reply. */
export interface Timing {
  firstWord: number;
  finished: number;
}

export interface Asker {
  panel(question: string): Promise<Timing>;
  /** Timed from the forum's acknowledgement of the member's post. */
  pm(question: string): Promise<Timing>;
}

const PATIENCE_MS = 60_000;

/** One clock for every bot: whichever watcher first holds a word, the member has it. */
function timed(watch: (see: Sight, signal: AbortSignal) => Promise<unknown>[]): Promise<Timing> {
  const leaving = new AbortController();
  return new Promise<Timing>((resolve, reject) => {
    setTimeout(() => reject(new Error("No scripted answer came in a minute.")), PATIENCE_MS);
    const startedAt = performance.now();
    let firstWord: number | undefined;
    const see: Sight = (text, isStored) => {
      const elapsed = performance.now() - startedAt;
      if (text.includes(FIRST_WORD)) firstWord ??= elapsed;
      if (firstWord && isStored && text.includes(LAST_WORD))
        resolve({ firstWord, finished: elapsed });
    };
    Promise.all(watch(see, leaving.signal)).catch(reject);
  }).finally(() => leaving.abort());
}

type DocentCall = (path: string, body?: object, signal?: AbortSignal) => Promise<Response>;

async function signInToDocent(url: string, member: CookieSession): Promise<DocentCall> {
  let token = "";
  const call: DocentCall = (path, body, signal) =>
    fetch(`${url}/api${path}`, {
      method: body ? "POST" : "GET",
      headers: { "content-type": "application/json", authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
      signal,
    });
  const request = (await (await call("/session/request", {})).json()) as SignedPayload;
  ({ token } = (await (await call("/session", await member.signOn(request))).json()) as Session);
  return call;
}

/** Asks as the forum's `admin`, with a browser's requests, which no API key limit counts. */
export async function openAsker({ forumUrl, isReal, bot, docentUrl }: Target): Promise<Asker> {
  const member = await signIn({ url: forumUrl, live: isReal }, "admin");
  const callDocent = docentUrl ? await signInToDocent(docentUrl, member) : undefined;
  const fromDocent = (see: Sight, ...call: Parameters<DocentCall>): Promise<void>[] =>
    callDocent ? [callDocent(...call).then((response) => watchDocent(response, see))] : [];

  return {
    panel: (text) =>
      timed((see, signal) => fromDocent(see, "/exchanges", { id: randomUUID(), text }, signal)),
    async pm(raw) {
      const title = `A question ${randomUUID()}`;
      const message = { raw, title, archetype: "private_message", target_recipients: bot };
      const reply = await member.xhr("POST", "/posts.json", message);
      const { topic_id: topicId } = reply.body as { topic_id?: number };
      if (!topicId) throw new Error(`The PM was refused: ${JSON.stringify(reply.body)}`);
      return timed((see, signal) => {
        // On a real forum a reply is finished when the post itself has been fetched.
        const seeDraft: Sight = (text, isStored) => see(text, isStored && !isReal);
        return [
          // As the theme does when the composer has saved a PM to the bot.
          ...(callDocent ? [callDocent("/sent-questions", { topicId, text: raw })] : []),
          ...fromDocent(seeDraft, `/topics/${topicId}/live`, undefined, signal),
          ...(isReal ? [watchTopic(forumUrl, member, { topicId, bot, signal }, see)] : []),
        ];
      });
    },
  };
}
