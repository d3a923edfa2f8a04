import { createHash } from "node:crypto";
import { resolve } from "node:path";
import { type Group, groupNamed } from "../../access/groups";
import { UsageError } from "../../failure";
import type { Store } from "../../store/store";
import { removeSources, type SearchIndex } from "../index/search-index";
import { SECTION_ENTRIES } from "../index/sections";
import { chunksOf } from "../text/chunks";
import { bareNames, nameOf } from "./audience";
import { isAddress } from "./download";
import { type Page, readPages } from "./read-pages";

export interface AddOptions {
  /** Who may read it: `everyone`, or the members of any of these groups. */
  groupNames: string[];
  /** For a single page: where its citations lead, and what they call it. */
  url?: string;
  title?: string;
  onProgress?: (done: number) => void;
}

export interface Added {
  id: number;
  pages: number;
  /** Each page of a site map that was left out, with the reason. */
  skipped: string[];
}

export interface ListedDocument {
  id: number;
  location: string;
  groupNames: string[];
  pages: number;
}

/** Who may read each document, by its id. */
export async function documentGroups({ db }: Store): Promise<Map<number, Group[]>> {
  const rows = await db.selectFrom("documents").select(["id", "groups"]).execute();
  return new Map(rows.map(({ id, groups }) => [id, JSON.parse(groups) as Group[]]));
}

/** Below zero, clear of the forum's ids, and the same each time that a page is read. */
const idOf = (...parts: (string | number)[]): number =>
  -1 - createHash("sha256").update(parts.join(" ")).digest().readUIntBE(0, 6);

const canonical = (location: string): string =>
  isAddress(location) ? location : resolve(location);

function groupsNamed(given: string[]): Group[] {
  const names = bareNames(given);
  if (names.length === 0) throw new UsageError("The audience must be everyone, or name a group");
  return names.map((name) => groupNamed(name));
}

/** Files and sites that are searched beside the forum. The server embeds them in the background. */
export class Documents {
  constructor(
    private readonly store: Store,
    private readonly index: SearchIndex,
  ) {}

  /** Adding a location again updates its text and audience. All of it is read before any is stored. */
  async add(given: string, options: AddOptions): Promise<Added> {
    const groups = groupsNamed(options.groupNames);
    if (options.url && !isAddress(options.url)) {
      throw new UsageError("A document's address must start with http:// or https://");
    }
    const location = canonical(given);
    const { pages, unread, skipped } = await readPages(location, options.onProgress);
    const id = await this.#register(location, groups);
    for (const page of pages) await this.#save(id, page, page.location === location ? options : {});
    const kept = new Set([...pages.map((it) => it.location), ...unread].map((it) => idOf(id, it)));
    await removeSources(
      this.index,
      (await this.#sourceIds(id)).filter((it) => !kept.has(it)),
    );
    return { id, pages: pages.length, skipped };
  }

  /** Adds or updates a text that has no file. `location` is any name that tells it from others. */
  async addText(
    location: string,
    page: Omit<Page, "location">,
    groupNames: string[],
  ): Promise<{ id: number }> {
    const id = await this.#register(location, groupsNamed(groupNames));
    await this.#save(id, { ...page, location }, {});
    return { id };
  }

  async list(): Promise<ListedDocument[]> {
    const rows = await this.store.db.selectFrom("documents").selectAll().orderBy("id").execute();
    return Promise.all(
      rows.map(async ({ id, location, groups }) => ({
        id,
        location,
        groupNames: (JSON.parse(groups) as Group[]).map(nameOf),
        pages: (await this.#sourceIds(id)).length,
      })),
    );
  }

  /** Returns its location. */
  async remove(idOrLocation: string): Promise<string> {
    const document = (await this.list()).find(
      ({ id, location }) => String(id) === idOrLocation || location === canonical(idOrLocation),
    );
    if (!document) throw new UsageError(`There is no document ${idOrLocation}`);
    await removeSources(this.index, await this.#sourceIds(document.id));
    await this.store.db.deleteFrom("documents").where("id", "=", document.id).execute();
    return document.location;
  }

  async #register(location: string, groups: Group[]): Promise<number> {
    const values = { groups: JSON.stringify(groups), added_at: Date.now() };
    const { id } = await this.store.db
      .insertInto("documents")
      .values({ location, ...values })
      .onConflict((conflict) => conflict.column("location").doUpdateSet(values))
      .returning("id")
      .executeTakeFirstOrThrow();
    return id;
  }

  async #sourceIds(documentId: number): Promise<number[]> {
    const sources = this.store.db
      .selectFrom("sources")
      .select("id")
      .where("shelf", "=", -documentId);
    return (await sources.execute()).map(({ id }) => id);
  }

  async #save(
    documentId: number,
    page: Page,
    given: Pick<AddOptions, "url" | "title">,
  ): Promise<void> {
    const id = idOf(documentId, page.location);
    // A file's path means nothing to a member, and is not theirs to see.
    const url = given.url ?? (isAddress(page.location) ? page.location : "");
    const entries = chunksOf(page.markdown).map((markdown, i) => ({
      id: idOf(id, i),
      position: i + 1,
      markdown,
      url,
    }));
    const surplus = await this.store.db
      .selectFrom("entries")
      .select("id")
      .where("source_id", "=", id)
      .where("position", ">", entries.length)
      .execute();
    const details = { shelf: -documentId, title: given.title ?? page.title };
    const gone = surplus.map((entry) => entry.id);
    for (let from = 0; from < entries.length; from += SECTION_ENTRIES) {
      const some = entries.slice(from, from + SECTION_ENTRIES);
      await this.index.call("save", [{ id, details, entries: some, gone: gone.splice(0) }]);
    }
  }
}
