import { readState, writeState } from "../../store/state";
import type { Store } from "../../store/store";

/** After a longer absence, older messages are left unanswered. */
const REACH_MS = 7 * 86_400_000;

/** How far catching up has read each list, and how far back it may go. */
export class Cursors {
  private constructor(
    private readonly store: Store,
    private readonly since: number,
  ) {}

  /** Notes when the bot first ran. It never answers what was written before. */
  static async open(store: Store): Promise<Cursors> {
    const since = (await readState<number>(store, "replying-since")) ?? Date.now();
    await writeState(store, "replying-since", since);
    return new Cursors(store, since);
  }

  isInReach(createdAt: string, slackMs = 0): boolean {
    return Date.parse(createdAt) + slackMs >= Math.max(this.since, Date.now() - REACH_MS);
  }

  async get(name: string): Promise<number> {
    return (await readState<number>(this.store, `caught-up:${name}`)) ?? 0;
  }

  set(name: string, cursor: number): Promise<void> {
    return writeState(this.store, `caught-up:${name}`, cursor);
  }
}
