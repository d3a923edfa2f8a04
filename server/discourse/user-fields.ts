import { z } from "zod";
import type { Call, ForumClient } from "./forum-client";

const userField = z.object({
  id: z.int(),
  name: z.string(),
  description: z.string().nullish(),
  field_type: z.string(),
  editable: z.boolean(),
  required: z.boolean(),
  position: z.int().nullish(),
  options: z.array(z.string()).default([]),
});
export type UserField = z.infer<typeof userField>;

export type FieldValue = string | string[];

const pathOf = (username: string): string => `/u/${encodeURIComponent(username)}.json`;

/** In the forum's order. Visitors are told them even where signing in is required. */
export async function listUserFields(forum: ForumClient, call: Call): Promise<UserField[]> {
  const reply = z.object({ user_fields: z.array(userField).default([]) });
  const { user_fields } = await forum.get("/site.json", reply, call);
  return user_fields.toSorted((a, b) => (a.position ?? 0) - (b.position ?? 0));
}

const profile = z.object({
  user: z.object({ id: z.int(), user_fields: z.record(z.string(), z.unknown()).default({}) }),
});
export type Profile = z.infer<typeof profile>["user"];

/** Only the user and staff are shown every field. */
export async function readProfile(
  forum: ForumClient,
  username: string,
  call: Call,
): Promise<Profile> {
  return (await forum.get(pathOf(username), profile, call)).user;
}

export async function saveUserField(
  forum: ForumClient,
  username: string,
  field: { id: number; value: FieldValue },
  call: Call,
): Promise<void> {
  const body = { user_fields: { [field.id]: field.value } };
  await forum.request("PUT", pathOf(username), z.unknown(), { ...call, body });
}
