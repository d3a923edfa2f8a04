import { z } from "zod";
import type { Job } from "./job";

/** Discourse sends no mail to `.invalid`, so no person can activate or recover such an account. */
export const BOT_EMAIL_DOMAIN = "docent.invalid";

const account = z.object({
  id: z.int(),
  username: z.string(),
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

/** The account of an earlier setup, even if an admin has renamed it. */
export async function findKnownBot(job: Job): Promise<Account | undefined> {
  const { botId } = job.journal.entries;
  if (botId === undefined) return undefined;
  const named = await findAccount(job, job.installation.environment.DOCENT_BOT_USERNAME);
  if (named?.id === botId) return named;
  const user = await job.admin.find(`/admin/users/${botId}.json`, account.pick({ username: true }));
  return user && findAccount(job, user.username);
}

/** Tells setup's own account from a person's when there is no journal to go by. */
export async function wasMadeBySetup(job: Job, user: Account, ownEmail?: string): Promise<boolean> {
  const reply = z.object({ email: z.string() });
  const email = (await job.admin.find(`${pathOf(user.username)}/emails.json`, reply))?.email;
  if (email === undefined) return false;
  return email.endsWith(`@${BOT_EMAIL_DOMAIN}`) || email === ownEmail?.toLowerCase();
}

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
