import { expect, test } from "vitest";
import { changeSiteSettings, createCategory, type Json } from "../../support/forum";
import { adminTopic, bot, forum, hooks, ids, insiders, member, visit } from "./world";

export function categories() {
  test("a restricted category is for its groups, and only admins see which", async () => {
    const { id } = await createCategory(forum, { permissions: { [insiders.name]: 3 } });
    const path = `/c/${id}/show.json`;
    expect((await forum.ok("GET", path)).category).toMatchObject({
      read_restricted: true,
      group_permissions: [{ group_name: insiders.name, permission_type: 3 }],
    });
    const { category } = await forum.ok("GET", path, { as: member.username });
    expect(category.group_permissions).toBeUndefined();
    expect((await forum.api("GET", path, { as: bot.username })).status).toBe(403);
    expect(ids((await visit("/site.json")).body.categories)).not.toContain(id);

    const { topic_id } = await adminTopic({ categoryId: id });
    const body = { topic_id, raw: "Readers may not reply here.", skip_validations: true };
    expect((await forum.api("POST", "/posts.json", { as: member.username, body })).status).toBe(
      422,
    );
  });

  test("a subcategory made without permissions is public, whatever its parent", async () => {
    const parent = await createCategory(forum, { permissions: { [insiders.name]: 1 } });
    const wider = { parentId: parent.id, permissions: { everyone: 1 } };
    await expect(createCategory(forum, wider)).rejects.toThrow(" 422 ");
    const child = await createCategory(forum, { parentId: parent.id });
    expect((await visit(`/c/${child.id}/show.json`)).status).toBe(200);
    const { category_list } = await forum.ok("GET", "/categories.json?include_subcategories=true");
    expect(ids(category_list.categories)).not.toContain(child.id);
    expect(category_list.categories.find(({ id }: Json) => id === parent.id)).toMatchObject({
      subcategory_ids: [child.id],
      subcategory_list: [{ id: child.id, parent_category_id: parent.id, read_restricted: false }],
    });
  });

  test("a change of permissions is announced and takes effect at once", async () => {
    const { id } = await createCategory(forum);
    expect((await forum.ok("GET", `/c/${id}/show.json`)).category).toMatchObject({
      read_restricted: false,
      group_permissions: [{ group_name: "everyone", permission_type: 1 }],
    });
    const { topics } = (await visit(`/latest.json?category=${id}`)).body.topic_list;
    expect(topics).toMatchObject([{ pinned: true, title: expect.stringMatching(/^About the /) }]);

    await forum.ok("PUT", `/categories/${id}.json`, { body: { permissions: { staff: 1 } } });
    const { payload } = await hooks.next(
      "category_updated",
      (c) => c.id === id && c.read_restricted,
    );
    expect(payload.group_permissions).toMatchObject([{ group_name: "staff" }]);
    expect((await visit(`/t/${topics[0].id}.json`)).status).toBe(404);
  });

  test("a forum that requires login tells visitors only that", async () => {
    await changeSiteSettings(forum, { login_required: true });
    try {
      await expect.poll(async () => (await visit("/posts.json")).status).toBe(403);
      expect((await visit("/site/basic-info.json")).body.login_required).toBe(true);
      expect((await visit("/latest.json")).body.error_type).toBe("not_logged_in");
      expect((await forum.ok("GET", "/c/4/show.json")).category.read_restricted).toBe(false);
    } finally {
      await forum.ok("PUT", "/admin/site_settings/login_required.json", {
        body: { login_required: "false" },
      });
    }
  });
}
