import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Job } from "./job";
import type { KnownAccount } from "./journal";

/** Discourse sends no mail to `.invalid`, so no person can activate or recover such an account. */
const EMAIL_DOMAIN = "docent.invalid";

const account = z.object({
  id: z.int(),
  username: z.string(),
  created_at: z.string(),
  name: z.string().nullish(),
  bio_raw: z.string().nullish(),
  avatar_template: z.string(),
  admin: z.boolean(),
  moderator: z.boolean(),
  trust_level: z.int(),
  groups: z.array(z.object({ id: z.int(), name: z.string() })).default([]),
});
export type Account = z.infer<typeof account>;

export const pathOf = (username: string): string => `/u/${encodeURIComponent(username)}`;

export async function findAccount({ admin }: Job, username: string): Promise<Account | undefined> {
  return (await admin.find(`${pathOf(username)}.json`, z.object({ user: account })))?.user;
}

export function isSame(account: Account | undefined, known: KnownAccount | undefined): boolean {
  return known !== undefined && account?.id === known.id && account.created_at === known.created_at;
}

/** Finds it even if an admin has renamed it. */
export async function findKnownAccount(
  job: Job,
  known: KnownAccount | undefined,
  likelyName: string,
): Promise<Account | undefined> {
  if (!known) return undefined;
  const named = await findAccount(job, likelyName);
  if (isSame(named, known)) return named;
  const path = `/admin/users/${known.id}.json`;
  const user = await job.admin.find(path, account.pick({ username: true }));
  const renamed = user && (await findAccount(job, user.username));
  return isSame(renamed, known) ? renamed : undefined;
}

export function findKnownBot(job: Job): Promise<Account | undefined> {
  const { journal, installation } = job;
  return findKnownAccount(job, journal.entries.bot, installation.environment.DOCENT_BOT_USERNAME);
}

export async function emailOf({ admin }: Job, { username }: Account): Promise<string> {
  const reply = z.object({ email: z.string() });
  return (await admin.get(`${pathOf(username)}/emails.json`, reply)).email;
}

/** Tells setup's own accounts from people's when there is no journal to go by. */
export const isSetupEmail = (email: string): boolean => email.endsWith(`@${EMAIL_DOMAIN}`);

export const newEmail = (domain = EMAIL_DOMAIN): string =>
  `docent-${randomBytes(8).toString("hex")}@${domain}`;

/** A name for something of the bot's. Users and groups share names, of at most 20 characters. */
export const nameBeside = (username: string, suffix: string): string =>
  username.slice(0, 20 - suffix.length).replace(/[._-]+$/, "") + suffix;

/** The bot during a setup. The steps that create its account and group fill it in. */
export class Bot {
  groupId?: number;

  constructor(
    readonly username: string,
    public existing?: Account,
  ) {}

  /** For use when a change is applied, by which time the account is there. */
  get account(): Account {
    if (!this.existing) throw new Error(`The account ${this.username} has not been created.`);
    return this.existing;
  }
}
