import type { Store, Tables } from "../store/store";

export type PlaceState = Omit<Tables["places"], "place">;
export type MemberState = Omit<Tables["member_state"], "member_id">;

const NEW_PLACE: PlaceState = { muted: 0, quiet_until: 0, crowded: 0, tracked: 0 };
const NEW_MEMBER: MemberState = {
  opted_out: 0,
  badged: 0,
  noticed_at: 0,
  fresh_topic_id: null,
  handed_over_at: 0,
  hand_over_topic_id: null,
};

/** Muted, or handed over to staff. */
export const isQuiet = (place: PlaceState | undefined): boolean =>
  place !== undefined && (place.muted > 0 || place.quiet_until > Date.now());

/** What the bot remembers of places and members: mutes, opt-outs and hand-overs. */
export class Standing {
  constructor(private readonly store: Store) {}

  /** Undefined where the bot has had no part. */
  place(place: string): Promise<PlaceState | undefined> {
    return this.store.db
      .selectFrom("places")
      .selectAll()
      .where("place", "=", place)
      .executeTakeFirst();
  }

  /** The threads in which the bot talks with one person, and that the forum does not yet report. */
  async untrackedThreads(): Promise<string[]> {
    const rows = await this.store.db
      .selectFrom("places")
      .select("place")
      .where("place", "like", "chat:%:%")
      .where("crowded", "=", 0)
      .where("tracked", "=", 0)
      .execute();
    return rows.map((row) => row.place);
  }

  async updatePlace(place: string, changes: Partial<PlaceState>): Promise<void> {
    await this.store.db
      .insertInto("places")
      .values({ place, ...NEW_PLACE, ...changes })
      .onConflict((conflict) => conflict.column("place").doUpdateSet({ place, ...changes }))
      .execute();
  }

  async member(id: number): Promise<MemberState> {
    const query = this.store.db.selectFrom("member_state").selectAll().where("member_id", "=", id);
    return (await query.executeTakeFirst()) ?? NEW_MEMBER;
  }

  async updateMember(id: number, changes: Partial<MemberState>): Promise<void> {
    await this.store.db
      .insertInto("member_state")
      .values({ member_id: id, ...NEW_MEMBER, ...changes })
      .onConflict((conflict) => conflict.column("member_id").doUpdateSet(changes))
      .execute();
  }
}
