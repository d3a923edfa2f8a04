import { z } from "zod";
import { UsageError } from "../../failure";
import { type Account, type Bot, nameBeside } from "../bot-account";
import type { Job } from "../job";

const VISIBLE_TO_STAFF = 3;
/** It marks the group as setup's own, when there is no journal to go by. */
const FULL_NAME = "Docent's bot";

const group = z.object({ id: z.int(), name: z.string(), full_name: z.string().nullish() });
type Group = z.infer<typeof group>;

const groupNameOf = (username: string): string => nameBeside(username, "_group");
const pathOf = (name: string): string => `/groups/${encodeURIComponent(name)}`;

async function findGroup(job: Job, username: string, bot?: Account): Promise<Group | undefined> {
  const joined = bot?.groups.find(({ id }) => id === job.journal.entries.groupId);
  if (joined) return joined;
  return (await job.admin.find(`${pathOf(groupNameOf(username))}.json`, z.object({ group })))
    ?.group;
}

const isOurs = ({ journal }: Job, { id, full_name }: Group): boolean =>
  id === journal.entries.groupId || full_name === FULL_NAME;

/** Admins open restricted categories, chat and whispers to the bot through this group. */
export async function setUpGroup(job: Job, bot: Bot): Promise<void> {
  const { admin, journal, plan } = job;
  const found = await findGroup(job, bot.username, bot.existing);
  const name = found?.name ?? groupNameOf(bot.username);
  if (!found) {
    plan.add(`Create the group ${name}, with the bot as its only member.`, async () => {
      const { basic_group } = await admin.create(
        "/admin/groups.json",
        z.object({ basic_group: group }),
        {
          group: {
            name,
            full_name: FULL_NAME,
            usernames: bot.username,
            visibility_level: VISIBLE_TO_STAFF,
          },
        },
      );
      bot.groupId = basic_group.id;
      journal.write({ groupId: basic_group.id });
    });
    return;
  }
  if (!isOurs(job, found)) {
    throw new UsageError(
      `The group ${name} exists, and setup did not create it. Rename it, or choose another name ` +
        "for the bot with --bot-username.",
    );
  }
  bot.groupId = found.id;
  if (bot.existing?.groups.some(({ id }) => id === found.id)) return;
  plan.add(`Add @${bot.username} to the group ${name}.`, () =>
    admin.send("PUT", `/groups/${found.id}/members.json`, { usernames: bot.username }),
  );
}

export async function removeGroup(job: Job, bot: Account): Promise<void> {
  const { admin, plan } = job;
  const found = await findGroup(job, bot.username, bot);
  if (!found || !isOurs(job, found)) return;
  const reply = z.object({ members: z.array(z.object({ id: z.int() })) });
  const { members } = await admin.get(`${pathOf(found.name)}/members.json`, reply);
  if (members.every(({ id }) => id === bot.id)) {
    plan.add(`Delete the group ${found.name}.`, () =>
      admin.send("DELETE", `/admin/groups/${found.id}.json`),
    );
  } else if (bot.groups.some(({ id }) => id === found.id)) {
    plan.add(`Take the bot out of the group ${found.name}, which has other members.`, () =>
      admin.send("DELETE", `/groups/${found.id}/members.json`, { usernames: bot.username }),
    );
  }
}
