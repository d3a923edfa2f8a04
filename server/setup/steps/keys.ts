import { z } from "zod";
import type { Bot } from "../bot-account";
import type { Job } from "../job";
import { scopesOf } from "../key-scopes";
import type { Rights } from "../rights";
import { noteIfOverridden } from "./variables";

const VARIABLES = {
  bot: "DOCENT_BOT_KEY",
  reader: "DOCENT_READER_KEY",
  profile: "DOCENT_PROFILE_KEY",
} as const;
type Role = keyof typeof VARIABLES;
const ROLES = Object.keys(VARIABLES) as Role[];

const listedKey = z.object({
  id: z.int(),
  description: z.string().nullish(),
  truncated_key: z.string(),
});
type ListedKey = z.infer<typeof listedKey>;

/** The id tells the keys of two installations on one forum apart, and survives a rename. */
const descriptionOf = (role: Role, botId: number): string => `Docent: ${role} key (user ${botId})`;

async function listKeys({ admin }: Job): Promise<ListedKey[]> {
  const page = z.object({ keys: z.array(listedKey), limit: z.int() });
  const all: ListedKey[] = [];
  for (;;) {
    const { keys, limit } = await admin.get("/admin/api/keys.json", page, { offset: all.length });
    all.push(...keys);
    if (keys.length < limit) return all;
  }
}

function planDeletion(job: Job, role: Role, keys: ListedKey[]): void {
  const { admin, installation, plan } = job;
  const name = VARIABLES[role];
  const old = installation.variables[name];
  for (const { id, truncated_key } of keys) {
    plan.add(`Delete the ${role} key that begins with ${truncated_key}.`, async () => {
      const isInUse = old?.startsWith(truncated_key) && installation.variables[name] === old;
      if (isInUse) installation.save({ [name]: undefined });
      await admin.send("DELETE", `/admin/api/keys/${id}.json`);
    });
  }
}

function planCreation(job: Job, bot: Bot, role: Role, scopes: string[]): void {
  const { admin, installation, plan } = job;
  const reach = role === "bot" ? `acts as @${bot.username} only` : `has ${scopes.join(", ")}`;
  noteIfOverridden(job, [VARIABLES[role]]);
  plan.add(`Create a ${role} key that ${reach}, and save it as ${VARIABLES[role]}.`, async () => {
    const reply = z.object({ key: z.object({ key: z.string() }) });
    const { key } = await admin.create("/admin/api/keys.json", reply, {
      key: {
        description: descriptionOf(role, bot.account.id),
        username: role === "bot" ? bot.username : undefined,
        scope_mode: role === "bot" ? "global" : "granular",
        scopes: scopes.map((scope_id) => ({ scope_id })),
      },
    });
    installation.save({ [VARIABLES[role]]: key.key });
  });
}

/** A key's scopes cannot be edited, and its value is shown once, so a wrong or lost one is replaced. */
export async function setUpKeys(job: Job, bot: Bot, rights: Rights): Promise<void> {
  // If an admin deleted the bot's account, its reader key is still there.
  const botId = bot.existing?.id ?? job.journal.entries.botId;
  const listed = botId === undefined ? [] : await listKeys(job);
  const wanted = { bot: [], reader: rights.readerScopes, profile: rights.profileScopes };
  for (const role of ROLES) {
    const scopes = wanted[role];
    const key = job.installation.environment[VARIABLES[role]];
    const username = role === "bot" ? bot.username : "system";
    const held =
      bot.existing && key && scopes && (await scopesOf(job.admin.forum, { key, username }));
    const isRight = held && String(held.toSorted()) === String(scopes.toSorted());
    if (scopes && !isRight) planCreation(job, bot, role, scopes);
    const spare = listed.filter(
      ({ description, truncated_key }) =>
        botId !== undefined &&
        description === descriptionOf(role, botId) &&
        !(isRight && key.startsWith(truncated_key)),
    );
    planDeletion(job, role, spare);
  }
  if (rights.profileScopes) {
    job.plan.note(
      "tools.userFields needs a key that can edit any account, admins' and their linked sign-ins " +
        "included. While it is on, guard this server as you would an admin's password.",
    );
  }
}

/** The reader key outlives the bot's account, so an id is enough. */
export async function removeKeys(job: Job, botId: number | undefined): Promise<void> {
  if (botId === undefined) return;
  const listed = await listKeys(job);
  for (const role of ROLES) {
    const ours = listed.filter(({ description }) => description === descriptionOf(role, botId));
    planDeletion(job, role, ours);
  }
}
