import { announceCategory } from "../actions/announce";
import { addCategory, addTopic } from "../actions/content";
import { ensure, found, invalid } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, idParam, OK, signedIn, type Routes } from "../http/context";
import type { Params } from "../http/params";
import { AutomaticGroup } from "../membership";
import type { Category } from "../records";
import { basicCategoryView, categoryView, visibleCategories } from "../views/categories";
import type { View } from "../views/users";

type Permissions = Category["permissions"];

function readPermissions(forum: Forum, params: Params): Permissions {
  const given = params.nested("permissions");
  return new Map(
    Object.keys(given.values).flatMap((name): [number, number][] => {
      const group = forum.groupNamed(name);
      return group ? [[group.id, given.number(name) ?? 1]] : [];
    }),
  );
}

/** Checked only when permissions are sent, so a restricted parent can have a public child. */
function checkNesting(parent: Permissions | undefined, child: Permissions): void {
  if (!parent || parent.size === 0 || parent.has(AutomaticGroup.everyone)) return;
  if (child.size === 0 || [...child.keys()].some((groupId) => !parent.has(groupId))) {
    throw invalid("A group that may read a subcategory must be allowed in its parent too.");
  }
}

export function categoryRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const parentOf = (id?: number): Category | undefined => forum.categories.get(id ?? 0);

  routes.get("/categories", (c) => {
    const { guardian, params } = c.var;
    const categories = visibleCategories(guardian);
    const childrenOf = (id?: number): Category[] => categories.filter((k) => k.parentId === id);
    const view = (category: Category): View => ({
      ...basicCategoryView(category),
      subcategory_ids: childrenOf(category.id).map(({ id }) => id),
      subcategory_list: params.flag("include_subcategories")
        ? childrenOf(category.id).map(view)
        : undefined,
    });
    const listed = childrenOf(params.number("parent_category_id"));
    return c.json({ category_list: { categories: listed.map(view) } });
  });

  routes.get("/c/:id/show", (c) => {
    const category = found(forum.categories.get(idParam(c)));
    ensure(c.var.guardian.canInCategory(category, "read"));
    return c.json({ category: categoryView(c.var.guardian, category) });
  });

  routes.post("/categories", (c) => {
    const { guardian, params } = c.var;
    const user = signedIn(c);
    ensure(guardian.admin);
    const name = params.required("name");
    const parentId = params.number("parent_category_id");
    if ([...forum.categories.values()].some((k) => k.name === name && k.parentId === parentId)) {
      throw invalid("That category name is taken.");
    }
    const permissions = readPermissions(forum, params);
    if (params.has("permissions")) checkNesting(parentOf(parentId)?.permissions, permissions);
    const description = params.text("description") ?? "";
    const customFields = params.nested("custom_fields").values;
    const category = addCategory(forum, { name, parentId, permissions, description, customFields });
    category.topicId = addTopic(forum, {
      title: `About the ${name} category`,
      raw: description || "(Describe this category here.)",
      user,
      categoryId: category.id,
      pinned: true,
    }).topic.id;
    return c.json({ category: categoryView(guardian, category) });
  });

  routes.put("/categories/:id", (c) => {
    const { guardian, params } = c.var;
    ensure(signedIn(c).admin);
    const category = found(forum.categories.get(idParam(c)));
    const parentId = params.has("parent_category_id")
      ? params.number("parent_category_id")
      : category.parentId;
    const permissions = params.has("permissions")
      ? readPermissions(forum, params)
      : category.permissions;
    if (params.has("permissions")) {
      checkNesting(parentOf(parentId)?.permissions, permissions);
      for (const child of forum.categories.values()) {
        if (child.parentId === category.id) checkNesting(permissions, child.permissions);
      }
    }
    Object.assign(category, { parentId, permissions, name: params.text("name") ?? category.name });
    Object.assign(category.customFields, params.nested("custom_fields").values);
    announceCategory(forum, "category_updated", category);
    return c.json({ ...OK, category: categoryView(guardian, category) });
  });

  routes.delete("/categories/:id", (c) => {
    const category = found(forum.categories.get(idParam(c)));
    const topics = [...forum.topics.values()].filter((t) => t.categoryId === category.id);
    const empty = topics.every(({ id, deletedAt }) => deletedAt ?? id === category.topicId);
    const childless = [...forum.categories.values()].every((k) => k.parentId !== category.id);
    ensure(signedIn(c).admin && empty && childless);
    for (const topic of topics) topic.deletedAt ??= forum.timestamp();
    announceCategory(forum, "category_destroyed", category);
    forum.categories.delete(category.id);
    return c.json(OK);
  });

  return routes;
}
