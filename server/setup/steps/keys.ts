import { z } from "zod";
import type { Bot } from "../bot-account";
import type { Job } from "../job";
import { scopesOf } from "../key-scopes";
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

function ownKeys(listed: ListedKey[], role: Role, botId: number | undefined): ListedKey[] {
  return botId === undefined
    ? []
    : listed.filter(({ description }) => description === descriptionOf(role, botId));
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

interface WantedKey {
  /** Without one, the key can act as any user. */
  username?: string;
  /** Without any, the key can do all that its user can. */
  scopes: string[];
}

function planCreation(job: Job, bot: Bot, role: Role, { username, scopes }: WantedKey): void {
  const { admin, installation, plan } = job;
  const owner = username ? `@${username}` : "all users";
  const limit = scopes.length > 0 ? `, limited to ${scopes.join(", ")}` : "";
  noteIfOverridden(job, [VARIABLES[role]]);
  plan.add(`Create ${VARIABLES[role]}, a key for ${owner}${limit}.`, async () => {
    const reply = z.object({ key: z.object({ key: z.string() }) });
    const { key } = await admin.create("/admin/api/keys.json", reply, {
      key: {
        description: descriptionOf(role, bot.account.id),
        username,
        scope_mode: scopes.length > 0 ? "granular" : "global",
        scopes: scopes.map((scope_id) => ({ scope_id })),
      },
    });
    installation.save({ [VARIABLES[role]]: key.key });
  });
}

async function isRight({ admin }: Job, key: string, wanted: WantedKey): Promise<boolean> {
  const held = await scopesOf(admin.forum, { key, username: wanted.username ?? "system" });
  if (String(held?.toSorted()) !== String(wanted.scopes.toSorted())) return false;
  // A key for all users would pass so far, and could act as an admin.
  return !wanted.username || !(await scopesOf(admin.forum, { key, username: "system" }));
}

/** A key's scopes cannot be edited and its value is shown once, so a wrong one is replaced. */
export async function setUpKeys(
  job: Job,
  bot: Bot,
  wanted: Record<Role, WantedKey | undefined>,
): Promise<void> {
  // If an admin deleted the bot's account, its reader key is still there.
  const botId = bot.existing?.id ?? job.journal.entries.bot?.id;
  const listed = botId === undefined ? [] : await listKeys(job);
  for (const role of ROLES) {
    const key = job.installation.environment[VARIABLES[role]];
    const want = wanted[role];
    const kept = bot.existing && key && want && (await isRight(job, key, want)) ? key : undefined;
    if (want && !kept) planCreation(job, bot, role, want);
    const spare = ownKeys(listed, role, botId).filter((it) => !kept?.startsWith(it.truncated_key));
    planDeletion(job, role, spare);
  }
}

/** The reader key outlives the bot's account, so an id is enough. */
export async function removeKeys(job: Job, botId: number | undefined): Promise<void> {
  const listed = await listKeys(job);
  for (const role of ROLES) planDeletion(job, role, ownKeys(listed, role, botId));
}
