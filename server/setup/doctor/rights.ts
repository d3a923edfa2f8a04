import { z } from "zod";
import { ForumMap } from "../../access/forum-map";
import { ForumError, undefinedIfDenied } from "../../discourse/forum-client";
import { mayMessage } from "../../discourse/groups";
import { rightsFor } from "../rights";
import { AS_BOT, readBot } from "./access";
import { type DoctorParts, failed, ok, type Outcome, warning } from "./finding";

type Problem = Outcome | undefined;

function find<T>(
  { forum }: DoctorParts,
  path: string,
  schema: z.ZodType<T>,
): Promise<T | undefined> {
  return forum.get(path, schema, AS_BOT).catch(undefinedIfDenied);
}

async function whisperProblem(parts: DoctorParts): Promise<Problem> {
  return (await readBot(parts))?.whisperer ? undefined : failed("cannot_whisper");
}

async function chatProblem({ forum }: DoctorParts): Promise<Problem> {
  try {
    await forum.get("/chat/api/me/channels.json", z.unknown(), AS_BOT);
  } catch (error) {
    if (!(error instanceof ForumError && error.denied)) throw error;
    // A forum without chat answers 404, and has nothing to put right.
    if (error.status === 403) return failed("cannot_chat");
  }
}

async function badgeProblem(parts: DoctorParts, name: string): Promise<Problem> {
  const reply = z.object({ badges: z.array(z.object({ name: z.string() })) });
  const listed = (await find(parts, "/badges.json", reply))?.badges ?? [];
  return listed.some((badge) => badge.name === name) ? undefined : warning("no_badge", { name });
}

async function groupProblem({ forum }: DoctorParts, map: ForumMap, name: string): Promise<Problem> {
  if (!map.loaded) await map.refresh({ priority: "reply" });
  const isAllowed = await mayMessage(forum, map.forumNameOf(name));
  if (isAllowed === undefined) return failed("no_group", { name });
  return isAllowed ? undefined : failed("cannot_message", { name });
}

/** The forum tells a member whether they may reply only per topic, so its About topic is asked. */
async function categoryProblem(parts: DoctorParts, id: string): Promise<Problem> {
  const category = z.object({ name: z.string(), topic_url: z.string().nullish() });
  const found = (await find(parts, `/c/${id}/show.json`, z.object({ category })))?.category;
  if (!found) return failed("cannot_see", { id });
  const topicId = /\/(\d+)$/.exec(found.topic_url ?? "")?.[1];
  const details = z.object({ can_create_post: z.boolean().default(false) });
  const about = topicId && (await find(parts, `/t/${topicId}.json`, z.object({ details })));
  if (about && !about.details.can_create_post) return failed("cannot_reply", { name: found.name });
}

/** Asks the forum, as the bot, about each feature that is turned on. */
export async function checkRights(parts: DoctorParts): Promise<Outcome[]> {
  const { replies } = parts.settings.current;
  const { whispers, badge } = rightsFor(parts.settings.current);
  const problems: Problem[] = [];
  if (whispers) problems.push(await whisperProblem(parts));
  if (replies.chat) problems.push(await chatProblem(parts));
  if (badge) problems.push(await badgeProblem(parts, badge));
  const map = new ForumMap(parts.forum);
  for (const name of replies.handOver.groups) problems.push(await groupProblem(parts, map, name));
  for (const id of Object.keys(replies.autoReply)) problems.push(await categoryProblem(parts, id));
  const found = problems.filter((problem) => problem !== undefined);
  return found.length > 0 ? found : [ok("rights_ok")];
}
