export interface ReplyTables {
  /** Small facts, such as how far catching up has read. */
  state: { key: string; value: string };
  /** Messages that may need a reply, by id only. A row outlives its reply, to prevent a second. */
  inbox: {
    key: string;
    /** The same for a post and for the copy that the forum makes when it is moved. */
    stamp: string;
    place: string;
    message_id: number;
    post_number: number | null;
    author_id: number;
    /** An `ignored` message did not address the bot; an edit may yet make it do so. */
    state: "waiting" | "ignored" | "done";
    edited: number;
    /** When it is next tried or, once it is finished, when that was. */
    due_at: number;
    attempts: number;
    /** JSON: the reply, from when it is written until it is known to be posted. */
    outgoing: string | null;
    /** JSON: what the reply drew on. */
    origins: string | null;
    created_at: number;
  };
  /** Topics, channels and threads that the bot has a part in. */
  places: { place: string; muted: number; quiet_until: number; crowded: number; tracked: number };
  member_state: {
    member_id: number;
    opted_out: number;
    badged: number;
    noticed_at: number;
    /** A PM that the bot opened for the member and has yet to title. */
    fresh_topic_id: number | null;
    handed_over_at: number;
    hand_over_topic_id: number | null;
  };
}
