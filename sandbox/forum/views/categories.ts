import { isRestricted, type Guardian } from "../guardian";
import { AutomaticGroup } from "../membership";
import { Permission, type Category } from "../records";
import type { View } from "./users";

export function basicCategoryView(category: Category): View {
  return {
    id: category.id,
    name: category.name,
    slug: category.slug,
    color: category.color,
    description: category.description || null,
    description_text: category.description || null,
    topic_url: category.topicId ? `/t/about/${category.topicId}` : null,
    read_restricted: isRestricted(category),
    parent_category_id: category.parentId,
  };
}

/** Only someone who may edit the category is told who may read it. */
export function categoryView(guardian: Guardian, category: Category): View {
  const permissions =
    category.permissions.size > 0
      ? [...category.permissions]
      : [[AutomaticGroup.everyone, Permission.create] as const];
  const groupPermissions = permissions.map(([groupId, type]) => ({
    permission_type: type,
    group_name: guardian.forum.groups.get(groupId)?.name,
    group_id: groupId,
  }));
  return {
    ...basicCategoryView(category),
    custom_fields: category.customFields,
    group_permissions: guardian.admin ? groupPermissions : undefined,
  };
}

export function visibleCategories(guardian: Guardian): Category[] {
  return [...guardian.forum.categories.values()].filter((category) =>
    guardian.canInCategory(category, "read"),
  );
}
