import {
  changeSiteSettings,
  createGroup,
  createPost,
  createTopic,
  createUser,
  type Json,
  openForum,
  receiveWebhooks,
  type TestForum,
  type TestUser,
  unique,
  withAdminSession,
} from "../../support/forum";

// One forum and one cast for the whole suite, because a real forum rations calls and sign-ins.
export let forum: TestForum;
export let hooks: Awaited<ReturnType<typeof receiveWebhooks>>;
/** Trust level 4 and not staff, as Docent's account is. */
export let bot: TestUser;
export let member: TestUser;
/** A hidden group with `member` in it. Its members may whisper. */
export let insiders: { id: number; name: string };

export async function openWorld() {
  forum = await withAdminSession(await openForum());
  bot = await createUser(forum, { trustLevel: 4 });
  member = await createUser(forum);
  insiders = await createGroup(forum, { members: [member.username], hidden: true });
  await changeSiteSettings(forum, {
    whispers_allowed_groups: (ids) => [ids, insiders.id].filter(Boolean).join("|"),
    solved_enabled: true,
    allow_solved_on_all_topics: true,
  });
  hooks = await receiveWebhooks(forum);
}

export const closeWorld = () => forum.close();

export const adminTopic = (fields = {}) => createTopic(forum, { as: "admin", ...fields });

export const adminReply = ({ topic_id }: Json, fields = {}) =>
  createPost(forum, { as: "admin", topic_id, ...fields });

/** Reads without a key, past the cache that visitors get. */
export const visit = (path: string) =>
  forum.api("GET", `${path}${path.includes("?") ? "&" : "?"}fresh=${unique()}`, { as: null });

export const ids = (records: Json[]) => records.map(({ id }) => id);
