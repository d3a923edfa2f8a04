import { z } from "zod";
import { type Caller, SYSTEM, undefinedIfDenied } from "../../discourse/forum-client";
import { basicInfo } from "../admin-api";
import { scopesOf } from "../key-scopes";
import { BOT_TRUST_LEVEL, rightsFor } from "../rights";
import { type DoctorParts, failed, ok, type Outcome, reasonOf, warning } from "./finding";

export const AS_BOT = { as: "bot", priority: "reply" } as const;

const session = z.object({
  current_user: z.object({
    trust_level: z.int(),
    staff: z.boolean(),
    whisperer: z.boolean().default(false),
  }),
});

export async function readBot({
  forum,
}: DoctorParts): Promise<z.infer<typeof session>["current_user"] | undefined> {
  const reply = await forum.get("/session/current.json", session, AS_BOT).catch(undefinedIfDenied);
  return reply?.current_user;
}

export async function checkForum({ forum }: DoctorParts): Promise<Outcome[]> {
  const { url } = forum;
  try {
    const call = { as: "visitor", priority: "reply" } as const;
    const { title } = await forum.get("/site/basic-info.json", basicInfo, call);
    return [ok("forum_ok", { title, url })];
  } catch (error) {
    return [failed("forum_unreachable", { url, reason: reasonOf(error) })];
  }
}

export async function checkBot(parts: DoctorParts): Promise<Outcome[]> {
  const { DOCENT_BOT_KEY, DOCENT_BOT_USERNAME: username } = parts.environment;
  if (!DOCENT_BOT_KEY) return [failed("not_set", { name: "DOCENT_BOT_KEY" })];
  const bot = await readBot(parts);
  if (!bot) return [failed("bot_refused", { username })];
  if (bot.staff) return [warning("bot_is_staff", { username })];
  const level = bot.trust_level;
  if (level < BOT_TRUST_LEVEL) return [warning("bot_trust_level", { username, level })];
  return [ok("bot_ok", { username })];
}

export async function checkKeys({ environment, settings, forum }: DoctorParts): Promise<Outcome[]> {
  async function check(name: string, as: Caller | undefined, needed: string[]): Promise<Outcome> {
    if (!as) return failed("not_set", { name });
    const held = await scopesOf(forum, as);
    if (!held) return failed("key_refused", { name });
    const lacking = needed.filter((scope) => !held.includes(scope));
    if (held.length > 0 && lacking.length > 0) {
      return failed("key_lacks", { name, scopes: lacking.join(", ") });
    }
    return held.length === needed.length ? ok("key_ok", { name }) : warning("key_wide", { name });
  }

  const { readerScopes, profileScopes } = rightsFor(settings.current);
  const reader = forum.hasReaderKey ? SYSTEM : undefined;
  const outcomes = [await check("DOCENT_READER_KEY", reader, readerScopes)];
  if (!profileScopes) return outcomes;
  const { DOCENT_PROFILE_KEY: key, DOCENT_PROFILE_USERNAME: username } = environment;
  if (!username) return [...outcomes, failed("not_set", { name: "DOCENT_PROFILE_USERNAME" })];
  const keeper = key === undefined ? undefined : { key, username };
  return [...outcomes, await check("DOCENT_PROFILE_KEY", keeper, profileScopes)];
}
