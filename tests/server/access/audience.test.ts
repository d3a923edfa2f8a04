import { expect, test } from "vitest";
import { type Audience, type Reader, readableCategories } from "../../../server/access/audience";
import { type Group, groupNamed } from "../../../server/access/groups";
import { tierOf } from "../../../server/access/tiers";
import { settingsSchema } from "../../../server/settings/schema";

const [OPEN, STAFF, REGULARS, CLUB, CLUB_CHILD, ORPHAN, UNREAD] = [1, 2, 3, 4, 5, 6, 7];
const categories = new Map([
  [OPEN, { restricted: false }],
  [STAFF, { restricted: true, groups: [3] }],
  [REGULARS, { restricted: true, groups: [12, 3] }],
  [CLUB, { restricted: true, groups: ["club"] }],
  [CLUB_CHILD, { restricted: false, parentId: CLUB }],
  [ORPHAN, { restricted: false, parentId: 99 }],
  [UNREAD, { restricted: true }],
]);
const member = (...groups: Group[]): Reader => ({
  kind: "member",
  member: { id: 1, username: "x", groups },
});
const group = (id: Group): Reader => ({ kind: "group", group: id });
const category = (categoryId: number): Reader => ({ kind: "category", categoryId });

test.each<[string, Audience, number[]]>([
  ["a visitor", [{ kind: "visitor" }], [OPEN]],
  ["a club member", [member("club")], [OPEN, CLUB, CLUB_CHILD]],
  ["an admin", [member(1, 3)], [OPEN, STAFF, REGULARS, CLUB, CLUB_CHILD, UNREAD]],
  ["an admin with a regular", [member(1, 3), member(10, 11, 12)], [OPEN, REGULARS]],
  ["the moderators", [group(2)], [OPEN, STAFF, REGULARS]],
  ["trust level 3", [group(13)], [OPEN, REGULARS]],
  ["readers of the staff category", [category(STAFF)], [OPEN, STAFF, REGULARS]],
  ["readers of a wider category", [category(REGULARS)], [OPEN, REGULARS]],
  ["readers of an open subcategory", [category(CLUB_CHILD)], [OPEN, CLUB_CHILD]],
  ["readers of a category with unknown groups", [category(UNREAD)], [OPEN, UNREAD]],
  ["readers of an unknown category", [category(42)], [OPEN]],
])("%s", (_, audience, readable) => {
  expect(readableCategories(audience, { loginRequired: false, categories })).toEqual(readable);
});

test("where login is required, only visitors lose the open categories", () => {
  const rights = { loginRequired: true, categories };
  expect(readableCategories([{ kind: "visitor" }], rights)).toEqual([]);
  expect(readableCategories([category(OPEN)], rights)).toEqual([OPEN]);
});

test("tiers follow automatic groups by id, whatever the forum calls them", () => {
  const german = new Map([
    ["team", 3],
    ["vertrauensstufe_1", 11],
  ]);
  const { access } = settingsSchema.parse({ access: { low: { groups: ["trust_level_1"] } } });
  const tier = (...names: string[]) =>
    tierOf({ id: 1, username: "x", groups: names.map((name) => groupNamed(name, german)) }, access);
  expect([tier("Vertrauensstufe_1"), tier("vertrauensstufe_1", "Team"), tier("staff")]).toEqual([
    "low",
    "high",
    undefined,
  ]);
});
