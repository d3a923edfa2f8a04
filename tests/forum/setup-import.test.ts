import { afterAll, beforeAll, expect, test } from "vitest";
import { parseEnvironment } from "../../server/settings/environment";
import { Admin } from "../../server/setup/admin-api";
import * as oldPlugin from "../../server/setup/import/old-plugin";
import { createCategory, openForum, type TestForum } from "../support/forum";

// What import reads, as far as a forum without discourse-chatbot can show it.

let forum: TestForum;
let admin: Admin;

beforeAll(async () => {
  forum = await openForum();
  const key = { key: forum.adminKey, username: "system" };
  admin = await Admin.connect(forum.url, parseEnvironment({}), key);
});

afterAll(() => forum.close());

test("a category's prompt is read from its custom fields", async () => {
  const { id, name } = await createCategory(forum);
  forum.onClose(() => forum.api("DELETE", `/categories/${id}.json`));
  expect(await oldPlugin.readCategoryPrompt(admin, String(id))).toBe("");
  const custom_fields = { chatbot_auto_response_additional_prompt: "Welcome me." };
  await forum.ok("PUT", `/categories/${id}.json`, { body: { name, custom_fields } });
  expect(await oldPlugin.readCategoryPrompt(admin, String(id))).toBe("Welcome me.");
});

test("groups are named, and the plugin is found missing", async () => {
  expect((await oldPlugin.readGroupNames(admin)).get(2)).toBe("moderators");
  expect(await oldPlugin.readOldTexts(admin)).toEqual(new Map());
  await expect(oldPlugin.readOldSettings(admin)).rejects.toThrow("has no discourse-chatbot");
});
