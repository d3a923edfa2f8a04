import {
  type Audience,
  isWithinGroups,
  lineageOf,
  mayReadCategory,
  type Reader,
  VISITORS,
} from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import type { Members } from "../access/members";
import { CHECK_HOLDS_MS, type Sightings } from "../access/sightings";
import type { Provenance } from "../agent/evidence";
import { deadlineIn } from "../deadline";
import type { Allowance } from "../discourse/allowance";
import { type Caller, SYSTEM } from "../discourse/forum-client";
import { documentGroups } from "../knowledge/documents/documents";
import type { Library, Passage } from "../knowledge/passage";
import type { Log } from "../log";
import type { Store } from "../store/store";
import type { PostCheck } from "./post-check";

export interface Check {
  audience: Audience;
  allowance: Allowance;
  signal: AbortSignal;
  /** Sources about to be quoted, whose posts are compared with the index too. */
  quoted?: Passage[];
  /** What earlier answers drew on. */
  recalled?: Provenance[];
}

/** Returns those of the origins that the audience must not be given. */
export type SourceCheck = (check: Check) => Promise<Set<Provenance>>;

interface Parts {
  map: ForumMap;
  members: Members;
  sightings: Sightings;
  postCheck: PostCheck;
  library: Library;
  store: Store;
  log: Log;
}

type InTopic = Extract<Provenance, { topicId: number }>;

const DEADLINE_MS = 8000;

/** Webhooks get lost, so the audience rule is applied again to what the forum says now. */
export function createSourceCheck(parts: Parts): SourceCheck {
  const { map, members, sightings, postCheck, library, store, log } = parts;

  const isOpen = (origin: InTopic): boolean =>
    origin.kind === "post" ? mayReadCategory(VISITORS, origin.categoryId, map) : origin.isPublic;

  /** The origins that the caller can open, each with the category that it is in now. */
  async function seenBy(
    as: Caller,
    origins: InTopic[],
    check: Check,
  ): Promise<{ origin: InTopic; categoryId?: number | null }[]> {
    const ids = origins.map((origin) => origin.topicId);
    const { allowance, signal } = check;
    const topics = await sightings.topics(ids, { as, priority: "reply", allowance, signal });
    return origins.flatMap((origin) => {
      const topic = topics.get(origin.topicId);
      const isListed = topic?.visible && topic.category_id;
      if (!topic || (origin.kind === "post" && !isListed)) return [];
      const quote = check.quoted?.find((passage) => passage.origin === origin);
      if (quote && quote.title !== topic.title) return [];
      return [{ origin, categoryId: topic.category_id }];
    });
  }

  async function confirmCategories(ids: number[], check: Check): Promise<boolean> {
    const stale = [...new Set(ids)].filter((id) => !map.isFresh(id, CHECK_HOLDS_MS));
    if (!check.allowance.claim(SYSTEM, stale.length)) return false;
    await Promise.all(
      stale.map((id) => map.learn(id, { priority: "reply", signal: check.signal })),
    );
    return true;
  }

  async function readableBy(reader: Reader, origins: InTopic[], check: Check): Promise<InTopic[]> {
    if (reader.kind === "visitor") return [];
    if (reader.kind === "member") {
      const seen = await seenBy({ readAs: reader.member.username }, origins, check);
      return seen.map(({ origin }) => origin);
    }
    const home = reader.kind === "category" ? [reader.categoryId] : [];
    const readable: InTopic[] = [];
    for (const { origin, categoryId } of await seenBy(SYSTEM, origins, check)) {
      if (!categoryId) continue;
      const involved = home.includes(categoryId) ? [] : [...home, ...lineageOf(categoryId, map)];
      const confirmed = await confirmCategories(involved, check);
      if (confirmed && mayReadCategory([reader], categoryId, map)) readable.push(origin);
    }
    return readable;
  }

  async function passingOpen(origins: InTopic[], check: Check): Promise<InTopic[]> {
    try {
      return (await seenBy("visitor", origins, check)).map(({ origin }) => origin);
    } catch (err) {
      log.warn({ err }, "Public sources were used unchecked");
      return origins;
    }
  }

  async function passingRestricted(origins: InTopic[], check: Check): Promise<InTopic[]> {
    let passing = origins;
    for (const reader of check.audience) passing = await readableBy(reader, passing, check);
    return passing;
  }

  async function passingDocuments(origins: Provenance[], check: Check): Promise<Provenance[]> {
    const documents = origins.filter((origin) => origin.kind === "document");
    if (documents.length === 0) return [];
    const current = await documentGroups(store);
    const readableTo = (readers: Reader[]): Provenance[] =>
      documents.filter(({ documentId }) => {
        const groups = current.get(documentId);
        return groups && readers.every((reader) => isWithinGroups([reader], groups, map));
      });
    const open = readableTo([...VISITORS]);
    if (open.length === documents.length) return open;
    const confirm = async (reader: Reader): Promise<Reader> => {
      if (reader.kind === "member") {
        const options = { ...check, maxAgeMs: CHECK_HOLDS_MS };
        return { kind: "member", member: await members.lookUp(reader.member, options) };
      }
      const holds =
        reader.kind !== "category" || (await confirmCategories([reader.categoryId], check));
      return holds ? reader : { kind: "visitor" };
    };
    return readableTo(await Promise.all(check.audience.map(confirm)));
  }

  return async (request) => {
    const deadline = deadlineIn(DEADLINE_MS);
    const check = { ...request, signal: AbortSignal.any([request.signal, deadline]) };
    const { quoted = [], recalled = [] } = request;
    const all = [...quoted.map((passage) => passage.origin), ...recalled];
    const inTopics = all.filter((origin) => origin.kind !== "document");
    const restricted = inTopics.filter((origin) => !isOpen(origin));
    const quotedOf = (origins: Provenance[]): Passage[] =>
      quoted.filter((passage) => origins.includes(passage.origin));
    const leftOut = (err: unknown): Provenance[] => {
      log.warn({ err }, "Restricted sources were left out");
      return [];
    };
    const restrictedPosts = async (): Promise<Provenance[]> => {
      const passing = await passingRestricted(restricted, check);
      const changed = await postCheck.changed(quotedOf(passing), SYSTEM, check);
      return passing.filter((origin) => !changed.has(origin));
    };
    const [changed, ...passing] = await Promise.all([
      postCheck.changed(quotedOf(inTopics.filter(isOpen)), "visitor", check),
      passingOpen(inTopics.filter(isOpen), check),
      restrictedPosts().catch(leftOut),
      passingDocuments(all, check).catch(leftOut),
    ]);
    request.signal.throwIfAborted();
    const passed = new Set(passing.flat());
    for (const origin of await postCheck.removed(recalled)) changed.add(origin);
    const failed = all.filter((origin) => !passed.has(origin) || changed.has(origin));
    for (const origin of failed) if (origin.kind === "post") library.revisitTopic(origin.topicId);
    return new Set(failed);
  };
}
