import { type Audience, lineageOf, mayReadCategory, VISITORS } from "../../access/audience";
import type { ForumMap } from "../../access/forum-map";
import { trustLevelGroup } from "../../access/groups";
import type { Settings } from "../../settings/settings";

const RIGHTS_HOLD_MS = 10 * 60_000;

/** Which categories are indexed. */
export class Scope {
  constructor(
    private readonly settings: Settings,
    private readonly map: ForumMap,
  ) {}

  includes(categoryId: number): boolean {
    if (!this.map.categories.has(categoryId)) return false;
    const readers = this.#readers();
    return (
      this.#isListed(categoryId) ||
      (readers !== undefined && mayReadCategory(readers, categoryId, this.map))
    );
  }

  isPublic(categoryId: number): boolean {
    return mayReadCategory(VISITORS, categoryId, this.map);
  }

  get categoryIds(): number[] {
    return [...this.map.categories.keys()].filter((id) => this.includes(id));
  }

  /** A text that changes whenever what is to be read, or how, may have. */
  describe(): string {
    const { categories, trustLevel } = this.settings.current.knowledge;
    const known = [...this.map.categories.keys()].map((id) => [
      id,
      this.includes(id),
      this.isPublic(id),
    ]);
    return JSON.stringify([categories, trustLevel, known]);
  }

  /** Whether some of it can be read only with a key. */
  get needsKey(): boolean {
    return this.categoryIds.some((id) => !this.isPublic(id));
  }

  /** Learns enough about the categories to tell whether they are in scope, and who may read them. */
  async learn(categoryIds: Iterable<number>, signal?: AbortSignal): Promise<void> {
    const timing = { priority: "index", signal } as const;
    const ids = new Set(categoryIds);
    const { categories } = this.map;
    const mayBeIndexed = (id: number): boolean =>
      !categories.get(id)?.restricted ||
      this.#isListed(id) ||
      this.#readers()?.[0].kind === "group";
    await this.map.learnStale([...ids].filter(mayBeIndexed), RIGHTS_HOLD_MS, timing);
    const ancestors = [...ids]
      .filter(mayBeIndexed)
      .flatMap((id) => lineageOf(id, this.map).slice(1));
    await this.map.learnStale(ancestors, RIGHTS_HOLD_MS, timing);
  }

  #isListed(categoryId: number): boolean {
    const { categories } = this.settings.current.knowledge;
    return lineageOf(categoryId, this.map).some((id) => categories.includes(id));
  }

  /** Whose view of the forum is indexed, besides the listed categories. */
  #readers(): Audience | undefined {
    const { categories, trustLevel } = this.settings.current.knowledge;
    if (trustLevel === undefined && categories.length > 0) return undefined;
    if (trustLevel === undefined && !this.map.loginRequired) return VISITORS;
    return [{ kind: "group", group: trustLevelGroup(trustLevel ?? 0) }];
  }
}
