import { ADMINS, EVERYONE, type Group, impliedBy } from "./groups";

export interface Member {
  id: number;
  username: string;
  groups: Group[];
}

export type Reader =
  | { kind: "visitor" }
  | { kind: "member"; member: Member }
  | { kind: "group"; group: Group }
  /** Whoever can read this category. */
  | { kind: "category"; categoryId: number };

/** Everyone who can read an answer. It may draw only on what each of them may read. */
export type Audience = readonly [Reader, ...Reader[]];

export const VISITORS: Audience = [{ kind: "visitor" }];

export interface CategoryRights {
  parentId?: number;
  restricted: boolean;
  /** Who may read a restricted category. Undefined until it is known. */
  groups?: Group[];
}

export interface ForumRights {
  loginRequired: boolean;
  categories: ReadonlyMap<number, CategoryRights>;
}

/** The groups of one kind of person, or null for someone who is not signed in. */
type Person = Group[] | null;

function peopleOf(reader: Reader, rights: ForumRights): Person[] {
  switch (reader.kind) {
    case "visitor":
      return [null];
    case "member":
      return [reader.member.groups];
    case "group":
      return [impliedBy(reader.group)];
    case "category": {
      const category = rights.categories.get(reader.categoryId);
      if (!category?.restricted) return [rights.loginRequired ? [] : null];
      return [ADMINS, ...(category.groups ?? [EVERYONE])].map(impliedBy);
    }
  }
}

/** A category and its ancestors, nearest first. It ends at the first unknown one. */
export function lineageOf(categoryId: number, rights: ForumRights): number[] {
  const lineage = [categoryId];
  let parentId = rights.categories.get(categoryId)?.parentId;
  while (parentId !== undefined && !lineage.includes(parentId)) {
    lineage.push(parentId);
    parentId = rights.categories.get(parentId)?.parentId;
  }
  return lineage;
}

function admits(person: Person, category: CategoryRights | undefined): boolean {
  if (!category) return false;
  if (!category.restricted || person?.includes(ADMINS)) return true;
  return category.groups?.some((group) => person?.includes(group)) ?? false;
}

export function mayReadCategory(
  audience: Audience,
  categoryId: number,
  rights: ForumRights,
): boolean {
  const lineage = lineageOf(categoryId, rights).map((id) => rights.categories.get(id));
  return audience.every(
    (reader) =>
      (reader.kind === "category" && reader.categoryId === categoryId) ||
      peopleOf(reader, rights).every(
        (person) =>
          (person !== null || !rights.loginRequired) &&
          lineage.every((category) => admits(person, category)),
      ),
  );
}

export function readableCategories(audience: Audience, rights: ForumRights): number[] {
  return [...rights.categories.keys()].filter((id) => mayReadCategory(audience, id, rights));
}

/** For things outside categories: whether every reader is in one of the groups. */
export function isWithinGroups(audience: Audience, groups: Group[], rights: ForumRights): boolean {
  if (groups.includes(EVERYONE)) return true;
  return audience.every((reader) =>
    peopleOf(reader, rights).every((person) => admits(person, { restricted: true, groups })),
  );
}
