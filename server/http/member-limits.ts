import type { MiddlewareHandler } from "hono";
import { LRUCache } from "lru-cache";
import { Failure } from "../failure";
import type { SignedIn } from "./requests";

const WINDOW_MS = 60_000;
const MOST_REQUESTS = 300;
/** Each costs a keyed call, of which the whole forum has 60 a minute, and none uses up a quota. */
const MOST_MISSING_TOPICS = 5;
const MOST_AT_ONCE = 16;

interface Minute {
  endsAt: number;
  requests: number;
  missingTopics: number;
}

/** Keeps one member from using up what all share. Answers themselves are limited by the quota. */
export function memberLimits(now = (): number => Date.now()): MiddlewareHandler<SignedIn> {
  const minutes = new LRUCache<number, Minute>({ max: 10_000 });
  const inProgress = new Map<number, number>();

  function minuteOf(memberId: number): Minute {
    const known = minutes.get(memberId);
    if (known && known.endsAt > now()) return known;
    const minute = { endsAt: now() + WINDOW_MS, requests: 0, missingTopics: 0 };
    minutes.set(memberId, minute);
    return minute;
  }

  function count(memberId: number, change: 1 | -1): void {
    const total = (inProgress.get(memberId) ?? 0) + change;
    if (total === 0) inProgress.delete(memberId);
    else inProgress.set(memberId, total);
  }

  return async (c, next) => {
    const { id } = c.var.asker.member;
    const minute = minuteOf(id);
    const isQuestion = /\/(exchanges|retry)$/.test(c.req.path);
    const isProbing = isQuestion && minute.missingTopics >= MOST_MISSING_TOPICS;
    if (isProbing || ++minute.requests > MOST_REQUESTS) {
      throw new Failure("too_fast", { retryAt: new Date(minute.endsAt) });
    }
    if (inProgress.get(id) === MOST_AT_ONCE) throw new Failure("too_fast");
    count(id, 1);
    await next().finally(() => count(id, -1));
    if (c.error instanceof Failure && c.error.code === "topic_not_found") minute.missingTopics++;
  };
}
