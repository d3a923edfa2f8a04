import type { Audience } from "../access/audience";
import type { Provenance } from "../agent/evidence";
import type { SourceCheck } from "../answers/source-check";
import { splitMarkdown } from "../answers/split-markdown";
import { Allowance } from "../discourse/allowance";
import { recentUploadIds, SHOWN_UPLOAD } from "../discourse/uploads";
import type { Lease } from "../store/leases";
import type { Store } from "../store/store";
import type { Entry, Inbox, Outcome } from "./inbox";
import type { Scene, Sent } from "./scenes/scene";

interface Outgoing {
  parts: string[];
  whisper: boolean;
  /** The newest message that was there before the reply. */
  afterId: number;
  /** A notice, a broken-off answer, or anything else that the member does not pay for. */
  isFree?: boolean;
  /** By address. Only the process that painted them knows these. */
  uploadIds?: Record<string, number | undefined>;
}

/** The forum trims and tidies what it stores. */
const essenceOf = (text: string): string =>
  text.replace(SHOWN_UPLOAD, "").replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Posts a reply exactly once. It is stored before it is sent, so that after a crash or an unclear
 * failure the forum can be searched for it.
 */
export class Outbox {
  constructor(
    private readonly parts: {
      store: Store;
      inbox: Inbox;
      lease: Lease;
      checkSources: SourceCheck;
      signal: AbortSignal;
    },
  ) {}

  async send(
    entry: Entry,
    scene: Scene,
    reply: { text: string; whisper: boolean; isFree: boolean; provenance?: Provenance[] },
  ): Promise<Sent | undefined> {
    const outgoing: Outgoing = {
      parts: splitMarkdown(reply.text, scene.maxLength),
      whisper: reply.whisper,
      isFree: reply.isFree,
      afterId: Math.max(scene.trigger.id, ...scene.later.map((said) => said.id)),
      uploadIds: Object.fromEntries(
        Array.from(reply.text.matchAll(SHOWN_UPLOAD), ([, address = ""]) => [
          address,
          recentUploadIds.get(address),
        ]),
      ),
    };
    const stored = {
      outgoing: JSON.stringify(outgoing),
      origins: JSON.stringify(reply.provenance ?? []),
    };
    await this.parts.inbox.update(entry.key, stored, this.parts.lease);
    return this.#sendParts(scene, outgoing.parts, outgoing.whisper);
  }

  /** Sends what is missing of a stored reply. Undefined when it has to be written afresh. */
  async resume(
    entry: Entry,
    scene: Scene,
    audience: () => Promise<Audience>,
  ): Promise<Outcome | undefined> {
    if (!entry.outgoing) return undefined;
    const outgoing = JSON.parse(entry.outgoing) as Outgoing;
    const { parts, whisper, afterId, uploadIds = {} } = outgoing;
    const outcome = outgoing.isFree ? "done" : "answered";
    for (const [address, id] of Object.entries(uploadIds)) recentUploadIds.set(address, id);
    const posted = (await scene.botMessagesAfter(afterId)).map((said) => essenceOf(said.text));
    const missing = parts.filter((part) => {
      const index = posted.indexOf(essenceOf(part));
      return index < 0 || posted.splice(index, 1).length === 0;
    });
    if (missing.length === 0) return outcome;
    // Time has passed, and the audience rule holds at the moment of posting.
    const failed = await this.parts.checkSources({
      audience: await audience(),
      allowance: new Allowance(3),
      signal: this.parts.signal,
      recalled: JSON.parse(entry.origins ?? "[]") as Provenance[],
    });
    if (failed.size > 0) return missing.length < parts.length ? outcome : undefined;
    await this.#sendParts(scene, missing, whisper);
    return outcome;
  }

  async #sendParts(scene: Scene, parts: string[], whisper: boolean): Promise<Sent | undefined> {
    const sent: (Sent | undefined)[] = [];
    for (const part of parts) {
      await this.parts.lease.confirm(this.parts.store.db);
      sent.push(await scene.send(part, whisper));
    }
    return sent[0];
  }
}
