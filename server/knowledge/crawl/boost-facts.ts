import { listGroupMemberIds } from "../../discourse/group-members";
import { SYSTEM, undefinedIfDenied } from "../../discourse/forum-client";
import { listTopics } from "../../discourse/topics";
import type { Log } from "../../log";
import type { Settings } from "../../settings/settings";
import type { SearchIndex } from "../index/search-index";
import { readState, writeState } from "../../store/state";
import type { CrawlParts } from "./crawl-parts";

const TOPICS_PER_CALL = 30;
const MEMBERS_HOLD_MS = 60 * 60_000;

interface TagWalk {
  /** The walk goes on above this topic id. */
  after: number;
  /** Whether every topic's tags have been read once. */
  complete: boolean;
}

/** What boosts need and the list of posts does not say: topics' tags, and who is in a group. */
export class BoostFacts {
  readonly #members = new Map<string, { ids: number[]; readAt: number }>();

  constructor(
    private readonly parts: CrawlParts,
    private readonly index: SearchIndex,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  /** Gives the index the boosts in force, with the members known so far. */
  async apply(): Promise<void> {
    const { boostTags: tags, boostGroups } = this.settings.current.knowledge;
    const groups = boostGroups.map((name) => this.parts.map.groupNamed(name));
    const userIds = new Set(boostGroups.flatMap((name) => this.#members.get(name)?.ids ?? []));
    await this.index.call("setBoosts", { tags, groups, userIds });
  }

  async refresh(withTags: boolean, signal?: AbortSignal): Promise<void> {
    const { boostTags, boostGroups } = this.settings.current.knowledge;
    for (const name of boostGroups) await this.#readMembers(name, signal);
    await this.apply();
    if (boostTags.length > 0 && withTags) while (!(await this.#readSomeTags(signal)).complete);
  }

  async #readMembers(name: string, signal?: AbortSignal): Promise<void> {
    const { forum, map } = this.parts;
    const readAt = Date.now();
    // Every post shows which automatic groups its author is in.
    if (typeof map.groupNamed(name) === "number") return;
    if (readAt - (this.#members.get(name)?.readAt ?? 0) < MEMBERS_HOLD_MS) return;
    let ids: number[] | undefined;
    for (const as of ["visitor", "bot"] as const) {
      ids ??= await listGroupMemberIds(forum, name, { as, priority: "index", signal }).catch(
        undefinedIfDenied,
      );
    }
    if (!ids)
      this.log.warn(
        `The bot cannot see who is in ${name}, so only those whose primary group it is are boosted`,
      );
    this.#members.set(name, { ids: ids ?? [], readAt });
  }

  /** All topics at first, then a few at each look, as changing tags in bulk sends no webhook. */
  async #readSomeTags(signal?: AbortSignal): Promise<TagWalk> {
    const { store, forum, scope, writer } = this.parts;
    const { after, complete } = (await readState<TagWalk>(store, "index tags")) ?? {
      after: 0,
      complete: false,
    };
    const topics = await store.db
      .selectFrom("sources")
      .select(["id", "shelf", "title"])
      .where("id", ">", after)
      .orderBy("id")
      .limit(TOPICS_PER_CALL)
      .execute();
    const isStale = await writer.watch();
    const as = topics.every(({ shelf }) => scope.isPublic(shelf)) ? "visitor" : SYSTEM;
    const ids = topics.map(({ id }) => id);
    const listed =
      ids.length > 0 ? await listTopics(forum, ids, { as, priority: "index", signal }) : [];
    for (const { id, shelf, title } of topics) {
      const tags = listed.find((topic) => topic.id === id)?.tags;
      if (tags && !(await isStale(id))) await writer.save({ id, details: { shelf, title, tags } });
    }
    const walk = { after: ids.at(-1) ?? 0, complete: complete || ids.length === 0 };
    await writeState(store, "index tags", walk);
    return walk;
  }
}
