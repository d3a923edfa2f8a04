import { LRUCache } from "lru-cache";
import type { Member } from "../../access/audience";
import { deadlineIn } from "../../deadline";
import type { Call, Caller } from "../../discourse/forum-client";
import {
  type FieldValue,
  listUserFields,
  readProfile,
  saveUserField,
  type UserField,
} from "../../discourse/user-fields";
import type { ToolServices } from "../services";

type Timing = Pick<Call, "priority" | "signal">;

const KNOWN_FOR_MS = 3_600_000;
const TYPES = ["text", "dropdown", "confirm", "multiselect"];

const isEmpty = (value: unknown): boolean => [value].flat().every((item) => !item);

/** The optional user fields that each member has neither filled in nor declined. */
export class OpenFields {
  readonly #known = new LRUCache<number, { fields?: UserField[] }>({
    max: 10_000,
    ttl: KNOWN_FOR_MS,
  });

  constructor(private readonly services: ToolServices) {}

  /** Undefined at first: no answer waits for the forum, so they are read for the next one. */
  recall(member: Member): UserField[] | undefined {
    // The trial's stand-in member has no profile to read.
    if (member.id === 0) return undefined;
    if (!this.#known.has(member.id)) {
      this.#known.set(member.id, {});
      this.read(member, { priority: "typing", signal: deadlineIn(60_000) }).catch((err: unknown) =>
        this.services.log.warn({ err }, "A member's user fields could not be read"),
      );
    }
    return this.#known.get(member.id)?.fields;
  }

  /** In the forum's order. One keyed call. */
  async read(member: Member, timing: Timing): Promise<UserField[]> {
    const { forum, store } = this.services;
    const [all, profile, declined] = await Promise.all([
      listUserFields(forum, { ...timing, as: "visitor" }),
      readProfile(forum, member.username, { ...timing, as: { readAs: member.username } }),
      store.db
        .selectFrom("declined_fields")
        .select("field_id")
        .where("member_id", "=", member.id)
        .execute(),
    ]);
    // After a rename, the name may be someone else's.
    if (profile.id !== member.id) throw new Error("The member's profile was not found.");
    const fields = all
      .filter(
        ({ editable, required, field_type }) => editable && !required && TYPES.includes(field_type),
      )
      .filter(
        ({ id }) =>
          isEmpty(profile.user_fields[id]) && !declined.some((row) => row.field_id === id),
      );
    this.#known.set(member.id, { fields });
    return fields;
  }

  /** Saves the value, in one keyed call, or without a value remembers not to ask again. */
  async settle(
    member: Member,
    id: number,
    value: FieldValue | undefined,
    timing: Timing,
  ): Promise<void> {
    const { forum, store, environment } = this.services;
    const { username } = member;
    if (value === undefined) {
      await store.db
        .insertInto("declined_fields")
        .values({ member_id: member.id, field_id: id })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    } else {
      const { DOCENT_PROFILE_KEY: key, DOCENT_PROFILE_USERNAME: owner } = environment;
      // The key is never used as the member: one for all users could take over an admin's account.
      const as: Caller = key && owner ? { key, username: owner } : "bot";
      await saveUserField(forum, username, { id, value }, { ...timing, as });
    }
    const fields = this.#known.get(member.id)?.fields?.filter((field) => field.id !== id);
    this.#known.set(member.id, { fields });
  }
}
