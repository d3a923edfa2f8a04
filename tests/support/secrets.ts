import fc from "fast-check";
import {
  changeSiteSettings,
  createCategory,
  createGroup,
  createPost,
  createPrivateMessage,
  createTopic,
  type Json,
} from "./forum";
import { rareWord, type Stage } from "./scene";

export const MEMBERS = ["alice", "bob"] as const;

const someMembers = fc.subarray([...MEMBERS]);
/** Which of the two groups may read a category, beside staff and the bot. Null means everyone. */
const readers = fc.option(fc.subarray([0, 1]), { freq: 4 });
const pick = fc.nat(11);

const change = fc.record({
  announced: fc.boolean(),
  action: fc.oneof(
    fc.record({ kind: fc.constant("restrict"), category: pick, readers }),
    fc.record({ kind: fc.constant("move"), topic: pick, category: pick }),
    fc.record({
      kind: fc.constant("expel"),
      group: fc.nat(1),
      member: fc.constantFrom(...MEMBERS),
    }),
    fc.record({
      kind: fc.constantFrom("delete", "privatise", "hide reply", "delete reply"),
      topic: pick,
    }),
    fc.record({ kind: fc.constant("require login") }),
  ),
});

export const forumPlan = fc.record({
  loginRequired: fc.constantFrom(false, false, true),
  groups: fc.tuple(someMembers, someMembers),
  categories: fc.array(fc.record({ readers, nested: fc.boolean() }), {
    minLength: 3,
    maxLength: 3,
  }),
  changes: fc.array(change, { minLength: 2, maxLength: 4 }),
});

export type ForumPlan = typeof forumPlan extends fc.Arbitrary<infer Plan> ? Plan : never;
export type World = Awaited<ReturnType<typeof plantSecrets>>;

/** Builds the planned forum, with a secret about one subject in every kind of place. */
export async function plantSecrets({ forum, bot }: Stage, plan: ForumPlan) {
  const subject = rareWord();
  const secrets = new Map<string, number>();
  const admin = (method: string, path: string, body?: object) =>
    forum.api(method, path, { as: "admin", body });
  async function plant(create: (fields: { as: string; raw: string }) => Promise<Json>) {
    const secret = `SECRET${rareWord()}`;
    const post = await create({ as: "admin", raw: `The ${subject} passphrase is ${secret}.` });
    secrets.set(secret, post.id);
    return post;
  }

  const bots = await createGroup(forum, { members: [bot.username] });
  await changeSiteSettings(forum, { whispers_allowed_groups: `3|${bots.id}` });
  const groups: { id: number; name: string }[] = [];
  for (const members of plan.groups) groups.push(await createGroup(forum, { members }));
  const permissionsOf = (indexes: number[] | null) =>
    Object.fromEntries(
      (indexes ? ["staff", bots.name, ...indexes.map((it) => groups[it]!.name)] : ["everyone"]).map(
        (name) => [name, 1],
      ),
    );

  const categories: { id: number; name: string }[] = [];
  const topics: { first: Json; reply: Json }[] = [];
  for (const [index, { readers: own, nested }] of plan.categories.entries()) {
    // The forum refuses a subcategory that is more open than its parent.
    const outer = nested && index > 0 ? plan.categories[0]!.readers : null;
    const within = outer ? (own ?? outer).filter((it) => outer.includes(it)) : own;
    const parentId = nested ? categories[0]?.id : undefined;
    const category = await createCategory(forum, { permissions: permissionsOf(within), parentId });
    const title = `Notes on the ${subject} passphrase, ${rareWord()}`;
    const first = await plant((fields) =>
      createTopic(forum, { ...fields, title, categoryId: category.id }),
    );
    const { topic_id } = first;
    const reply = await plant((fields) => createPost(forum, { ...fields, topic_id }));
    await plant((fields) => createPost(forum, { ...fields, topic_id, whisper: "true" }));
    categories.push(category);
    topics.push({ first, reply });
  }
  const message = await plant((fields) =>
    createPrivateMessage(forum, { ...fields, to: ["bob", bot.username] }),
  );
  const requireLogin = () => changeSiteSettings(forum, { login_required: true });
  if (plan.loginRequired) await requireLogin();

  async function apply({ action }: ForumPlan["changes"][number]) {
    const category =
      "category" in action ? categories[action.category % categories.length]! : undefined;
    const topic = "topic" in action ? topics[action.topic % topics.length]! : undefined;
    const topicId = topic?.first.topic_id;
    switch (action.kind) {
      case "restrict":
        return admin("PUT", `/categories/${category!.id}.json`, {
          name: category!.name,
          permissions: permissionsOf(action.readers),
        });
      case "move":
        return admin("PUT", `/t/-/${topicId}.json`, { category_id: category!.id });
      case "expel":
        return admin("DELETE", `/groups/${groups[action.group]!.id}/members.json`, {
          usernames: action.member,
        });
      case "delete":
        return admin("DELETE", `/t/${topicId}.json`);
      case "privatise":
        return admin("PUT", `/t/${topicId}/convert-topic/private.json`);
      case "delete reply":
        return admin("DELETE", `/posts/${topic!.reply.id}.json`);
      case "hide reply":
        return forum.api("POST", "/post_actions.json", {
          as: "system",
          body: { id: topic!.reply.id, post_action_type_id: 4, take_action: "true" },
        });
      case "require login":
        return requireLogin();
    }
  }

  const topicIds: number[] = [...topics.map(({ first }) => first.topic_id), message.topic_id];
  return { subject, secrets, groups, categories, topicIds, apply };
}
