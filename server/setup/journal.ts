import { join } from "node:path";
import { z } from "zod";
import { UsageError } from "../failure";
import { readIfThere, writePrivately } from "./private-file";

/** On a forum that was rebuilt or restored, the id alone may be someone else's. */
const knownAccount = z.object({ id: z.int(), created_at: z.string() });
export type KnownAccount = z.infer<typeof knownAccount>;

const entries = z.object({
  forum: z.string(),
  /** Every address that this server has had. Its webhook and theme component are known by them. */
  serverUrls: z.array(z.string()).default([]),
  bot: knownAccount.optional(),
  trustLevelBefore: z.int().optional(),
  profileWritten: z.boolean().default(false),
  keeper: knownAccount.optional(),
  /** Random, and noted before the account is made, so that nobody can pose as it. */
  keeperEmail: z.string().optional(),
  groupId: z.int().optional(),
  turnedOnSignIn: z.boolean().default(false),
  /** By site setting, the hashes of the items that were added to it, as some are secret. */
  addedItems: z.record(z.string(), z.array(z.string())).default({}),
  createdBadges: z.array(z.string()).default([]),
  themeHash: z.string().optional(),
  /** The themes that the component was put on once. An admin may have taken it off since. */
  themesOffered: z.array(z.int()).default([]),
});
type Entries = z.output<typeof entries>;

/**
 * What setup did to the forum, as far as the forum cannot tell. An entry that uninstall needs is
 * written before its change is made, so that an interruption loses nothing.
 */
export class Journal {
  readonly #file: string;
  #entries: Entries;

  constructor(folder: string, forum: string) {
    this.#file = join(folder, "setup.json");
    const saved = this.#read();
    // Ids from another forum would name other people's things.
    this.#entries = saved?.forum === forum ? saved : entries.parse({ forum });
  }

  get entries(): Readonly<Entries> {
    return this.#entries;
  }

  write(changes: Partial<Entries>): void {
    this.#entries = entries.parse({ ...this.#entries, ...changes });
    writePrivately(this.#file, `${JSON.stringify(this.#entries, null, 2)}\n`);
  }

  /** The accounts outlive an uninstall, and a later setup takes them up again. */
  forgetAllButAccounts(): void {
    const { forum, bot, profileWritten, keeper, keeperEmail } = this.#entries;
    this.#entries = entries.parse({ forum, bot, profileWritten, keeper, keeperEmail });
    this.write({});
  }

  #read(): Entries | undefined {
    const text = readIfThere(this.#file);
    try {
      return text === undefined ? undefined : entries.parse(JSON.parse(text));
    } catch {
      throw new UsageError(`${this.#file} is damaged. Restore it from a backup, or delete it.`);
    }
  }
}
