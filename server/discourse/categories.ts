import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

const forumCategory = z.object({
  id: z.int(),
  name: z.string(),
  parent_category_id: z.int().nullish(),
  read_restricted: z.boolean(),
  description_text: z.string().nullish(),
  /** Only in a single category, and only for a caller who may edit it. */
  group_permissions: z.array(z.object({ group_name: z.string() })).optional(),
});
export type ForumCategory = z.infer<typeof forumCategory>;

const nestedCategory = forumCategory.extend({
  get subcategory_list() {
    return z.array(nestedCategory).nullish();
  },
});

function flatten(categories: z.infer<typeof nestedCategory>[]): ForumCategory[] {
  return categories.flatMap(({ subcategory_list, ...category }) => [
    category,
    ...flatten(subcategory_list ?? []),
  ]);
}

/** A forum that loads its categories lazily lists only some. */
export async function listCategories(forum: ForumClient, call: Call): Promise<ForumCategory[]> {
  const reply = z.object({ category_list: z.object({ categories: z.array(nestedCategory) }) });
  const query = { include_subcategories: true };
  return flatten(
    (await forum.get("/categories.json", reply, { ...call, query })).category_list.categories,
  );
}

export async function readCategory(
  forum: ForumClient,
  id: number,
  call: Call,
): Promise<ForumCategory> {
  const reply = z.object({ category: forumCategory });
  return (await forum.get(`/c/${id}/show.json`, reply, call)).category;
}
