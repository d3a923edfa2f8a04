import { LRUCache } from "lru-cache";
import type { Allowance } from "../discourse/allowance";
import { type ForumClient, SYSTEM, undefinedIfDenied } from "../discourse/forum-client";
import { readUser } from "../discourse/users";
import type { Member } from "./audience";
import { groupOf } from "./groups";

/** A change of groups whose webhook is lost takes effect within this time. */
export const MEMBERSHIP_MS = 600_000;

interface Known {
  member: Member;
  at: number;
}

/** Members' groups, as sign-in or the forum last gave them. */
export class Members {
  readonly #known = new LRUCache<number, Known>({ max: 50_000 });

  constructor(private readonly forum: ForumClient) {}

  remember(member: Member, at = Date.now()): void {
    this.#known.set(member.id, { member, at });
  }

  forget(id: number): void {
    this.#known.delete(id);
  }

  forgetAll(): void {
    this.#known.clear();
  }

  recall(id: number, maxAgeMs = MEMBERSHIP_MS): Member | undefined {
    const known = this.#known.get(id);
    return known && Date.now() - known.at < maxAgeMs ? known.member : undefined;
  }

  /** A member whose groups cannot be learned is in none. */
  async lookUp(
    { id, username }: Omit<Member, "groups">,
    options: { allowance?: Allowance; maxAgeMs?: number; signal?: AbortSignal },
  ): Promise<Member> {
    const known = this.recall(id, options.maxAgeMs);
    if (known) return known;
    const nobody = { id, username, groups: [] };
    if (options.allowance?.claim(SYSTEM) === false) return nobody;
    const at = Date.now();
    const call = { as: SYSTEM, priority: "reply", signal: options.signal } as const;
    const user = await readUser(this.forum, username, call).catch(undefinedIfDenied);
    // After a rename, the name may be someone else's.
    if (user?.id !== id) return nobody;
    const member = { id, username, groups: user.groups.map(groupOf) };
    this.remember(member, at);
    return member;
  }
}
