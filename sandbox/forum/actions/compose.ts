import { ensure, forbidden, invalid, invalidParameter } from "../errors";
import type { Guardian } from "../guardian";
import type { Params } from "../http/params";
import { PostType, type Post, type Topic, type User } from "../records";
import { idsIn } from "../site-settings";
import { addPost, addTopic } from "./content";
import { notifyAbout } from "./notify";
import {
  validateNotConsecutive,
  validateNotRepeated,
  validateRaw,
  validateTitle,
} from "./validate";

const DAY_SECONDS = 86_400;
const UNCATEGORIZED = 1;

export interface Draft {
  guardian: Guardian;
  user: User;
  params: Params;
  /** False when an API call asks to skip validations. Rights are checked all the same. */
  validate: boolean;
}

/** Creates a reply, topic or private message as `POST /posts` does. */
export function compose(draft: Draft): Post {
  const { guardian, params } = draft;
  const raw = params.required("raw").trimEnd();
  const post = params.has("topic_id") ? reply(draft, raw) : open(draft, raw);
  notifyAbout(guardian.forum, post);
  return post;
}

function reply(draft: Draft, raw: string): Post {
  const { guardian, user, params } = draft;
  const { forum } = guardian;
  // Only the text "true" counts: with a JSON boolean the post is public.
  const whisper = params.values.whisper === "true";
  if (whisper && !guardian.canWhisper()) throw forbidden("You may not whisper.");
  const topic = forum.topics.get(params.number("topic_id") ?? 0);
  if (!topic || !guardian.canReply(topic)) throw invalid("You cannot reply to that topic.");
  const pm = topic.archetype === "private_message";
  if (draft.validate) {
    validateRaw(guardian, raw, pm);
    validateNotRepeated(guardian, raw);
    validateNotConsecutive(guardian, topic);
    limit(draft, "post", 1, forum.settings.rate_limit_create_post);
  }
  if (pm && !whisper && !guardian.isParticipant(topic)) topic.allowedUserIds.add(user.id);
  const replyToNumber = params.number("reply_to_post_number") ?? null;
  const parent = topic.posts.find(({ number }) => number === replyToNumber);
  const type = whisper || parent?.type === PostType.whisper ? PostType.whisper : PostType.regular;
  return addPost(forum, { topic, user, raw, type, replyToNumber });
}

function open(draft: Draft, raw: string): Post {
  const { guardian, user, params } = draft;
  const { settings } = guardian.forum;
  const title = params.text("title")?.trim() ?? "";
  const pm = params.text("archetype") === "private_message";
  const place = pm ? recipients(draft) : { categoryId: categoryId(draft) };
  if (draft.validate) {
    validateTitle(guardian, title, pm);
    validateRaw(guardian, raw, pm);
    validateNotRepeated(guardian, raw);
    limit(draft, "topic", 1, settings.rate_limit_create_topic);
    if (pm) limit(draft, "daily messages", settings.max_personal_messages_per_day, DAY_SECONDS);
    else limit(draft, "daily topics", settings.max_topics_per_day, DAY_SECONDS);
  }
  return addTopic(guardian.forum, { ...place, title, user, raw, tags: params.list("tags") });
}

function categoryId({ guardian, params }: Draft): number {
  const category = guardian.forum.categories.get(params.number("category") ?? UNCATEGORIZED);
  if (!category) throw invalidParameter("category");
  ensure(guardian.canInCategory(category, "create"));
  return category.id;
}

function recipients({ guardian, params }: Draft): Partial<Topic> {
  const { forum } = guardian;
  const names = params.list("target_recipients");
  const users = names.flatMap((name) => forum.userNamed(name) ?? []);
  const groups = names.flatMap((name) => forum.groupNamed(name) ?? []);
  if (names.length === 0 || users.length + groups.length < names.length) {
    throw invalid("One of the recipients does not exist.");
  }
  const enabled = guardian.inAny(idsIn(forum.settings.personal_message_enabled_groups));
  if (!enabled || !groups.every((group) => guardian.canMessageGroup(group))) {
    throw invalid("You cannot send a message to one of the recipients.");
  }
  return {
    allowedUserIds: new Set(users.map(({ id }) => id)),
    allowedGroupIds: new Set(groups.map(({ id }) => id)),
  };
}

function limit({ guardian, user }: Draft, action: string, max: number, seconds: number): void {
  if (!guardian.staff) guardian.forum.limiter.enforce(`${action} ${user.id}`, { max, seconds });
}
