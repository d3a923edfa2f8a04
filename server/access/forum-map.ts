import { type ForumCategory, listCategories, readCategory } from "../discourse/categories";
import {
  type Call,
  type Caller,
  type ForumClient,
  SYSTEM,
  undefinedIfDenied,
} from "../discourse/forum-client";
import { readUser } from "../discourse/users";
import type { CategoryRights, ForumRights } from "./audience";
import { ENGLISH_NAMES, type Group, groupNamed, groupOf } from "./groups";

export interface KnownCategory extends CategoryRights {
  name: string;
  description: string;
  /** When the forum last confirmed who may read it. */
  confirmedAt: number;
}

type Timing = Pick<Call, "priority" | "signal">;

/** What we last learned of the forum's categories and who may read them. Empty, it denies all. */
export class ForumMap implements ForumRights {
  loginRequired = true;
  readonly categories = new Map<number, KnownCategory>();
  loaded = false;
  #automaticNames = ENGLISH_NAMES;
  readonly #listeners = new Set<() => void>();

  constructor(private readonly forum: ForumClient) {}

  /** Called when a category appears or goes, or its readers change. */
  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** A group as sign-in and category permissions name it, in the forum's language. */
  groupNamed(name: string): Group {
    return groupNamed(name, this.#automaticNames);
  }

  /** The name that the forum has for a group that the settings name. */
  forumNameOf(name: string): string {
    const group = groupNamed(name);
    return [...this.#automaticNames].find(([, id]) => id === group)?.[0] ?? name;
  }

  /** Re-reads the list of categories. Who may read a restricted one takes `learn`. */
  async refresh(timing: Timing): Promise<void> {
    const startedAt = Date.now();
    if (!this.loaded && this.forum.hasReaderKey) await this.#learnGroupNames(timing);
    const open = await listCategories(this.forum, { ...timing, as: "visitor" }).catch(
      undefinedIfDenied,
    );
    const listed = this.forum.hasReaderKey
      ? await listCategories(this.forum, { ...timing, as: SYSTEM })
      : (open ?? []);
    this.#changing(() => {
      this.loginRequired = open === undefined;
      for (const category of listed) this.#remember(category, startedAt);
      this.loaded = true;
    });
  }

  /** Re-reads one category with its permissions, or forgets it if it is gone. */
  async learn(id: number, timing: Timing): Promise<void> {
    const startedAt = Date.now();
    const as: Caller = this.forum.hasReaderKey ? SYSTEM : "visitor";
    const category = await readCategory(this.forum, id, { ...timing, as }).catch(undefinedIfDenied);
    this.#changing(() =>
      category ? this.#remember(category, startedAt) : this.categories.delete(id),
    );
    const parentId = category?.parent_category_id;
    if (parentId && !this.categories.has(parentId)) await this.learn(parentId, timing);
  }

  /** Learns those of the categories that are unknown or were confirmed too long ago. */
  async learnStale(ids: Iterable<number>, maxAgeMs: number, timing: Timing): Promise<void> {
    for (const id of ids) if (!this.isFresh(id, maxAgeMs)) await this.learn(id, timing);
  }

  /** Has the next check read the category again. */
  doubt(id: number): void {
    const category = this.categories.get(id);
    if (category) category.confirmedAt = -Infinity;
  }

  isFresh(id: number, maxAgeMs: number): boolean {
    return Date.now() - (this.categories.get(id)?.confirmedAt ?? -Infinity) < maxAgeMs;
  }

  async #learnGroupNames(timing: Timing): Promise<void> {
    // The system user is in every automatic group.
    const { groups } = await readUser(this.forum, "system", { ...timing, as: SYSTEM });
    const automatic = groups.filter((group) => groupOf(group) === group.id);
    this.#automaticNames = new Map(automatic.map(({ id, name }) => [name.toLowerCase(), id]));
  }

  #remember(category: ForumCategory, readAt: number): void {
    const known = this.categories.get(category.id);
    if (known && known.confirmedAt > readAt) return;
    const restricted = category.read_restricted;
    const groups = category.group_permissions?.map(({ group_name }) => this.groupNamed(group_name));
    const kept = known?.restricted ? known : undefined;
    this.categories.set(category.id, {
      name: category.name,
      description: category.description_text ?? "",
      parentId: category.parent_category_id ?? undefined,
      restricted,
      groups: restricted ? (groups ?? kept?.groups) : undefined,
      confirmedAt: !restricted || groups ? readAt : (kept?.confirmedAt ?? -Infinity),
    });
  }

  #changing(change: () => unknown): void {
    const describe = (): string =>
      JSON.stringify([
        this.loginRequired,
        [...this.categories].map(([id, it]) => [id, it.parentId, it.restricted, it.groups]),
      ]);
    const before = describe();
    change();
    if (describe() !== before) for (const listener of this.#listeners) listener();
  }
}
