import type { Group } from "../../access/groups";
import { oneOf } from "../index/one-of";
import { type Db, entriesOfSections, type StoredEntry } from "../index/sections";
import { byScore, type Candidate } from "./fusion";

/** Small enough to settle near ties only, even when all three apply. */
export const BOOST = 1.04;

export interface Boosts {
  tags: string[];
  groups: Group[];
  /** Members of those groups, where their posts do not show it. */
  userIds: Set<number>;
}

export const NO_BOOSTS: Boosts = { tags: [], groups: [], userIds: new Set() };

export function hasFavouredAuthor(
  { user_id, author_groups }: Pick<StoredEntry, "user_id" | "author_groups">,
  { groups, userIds }: Boosts,
): boolean {
  if (groups.length === 0) return false;
  const shown = JSON.parse(author_groups) as Group[];
  return (user_id !== null && userIds.has(user_id)) || shown.some((it) => groups.includes(it));
}

export async function boosted(
  db: Db,
  candidates: Candidate[],
  boosts: Boosts,
): Promise<Candidate[]> {
  const sourceIds = oneOf(candidates.map((it) => it.sourceId));
  const solved = await db
    .selectFrom("entries")
    .select("source_id")
    .where("source_id", "in", sourceIds)
    .where("accepted", "=", 1)
    .execute();
  const favoured = [new Set(solved.map((row) => row.source_id))];
  if (boosts.tags.length > 0) {
    const rows = await db
      .selectFrom("sources")
      .select(["id", "tags"])
      .where("id", "in", sourceIds)
      .execute();
    const isTagged = ({ tags }: { tags: string }): boolean =>
      (JSON.parse(tags) as string[]).some((tag) => boosts.tags.includes(tag.toLowerCase()));
    favoured.push(new Set(rows.filter(isTagged).map(({ id }) => id)));
  }
  if (boosts.groups.length > 0) {
    const rows = await entriesOfSections(
      db,
      candidates.map((it) => it.sectionId),
    )
      .select(["entries.source_id", "user_id", "author_groups"])
      .execute();
    favoured.push(
      new Set(rows.filter((it) => hasFavouredAuthor(it, boosts)).map((it) => it.source_id)),
    );
  }
  return candidates
    .map((it) => ({
      ...it,
      score: it.score * BOOST ** favoured.filter((ids) => ids.has(it.sourceId)).length,
    }))
    .sort(byScore);
}
