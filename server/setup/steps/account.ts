import { randomBytes } from "node:crypto";
import { z } from "zod";
import { UsageError } from "../../failure";
import { type Account, type Bot, BOT_EMAIL_DOMAIN, findAccount } from "../bot-account";
import type { Job } from "../job";
import { BOT_TRUST_LEVEL } from "../rights";

export const BOT_NAME = "Docent";

const userField = z.object({
  id: z.int(),
  name: z.string(),
  required: z.boolean(),
  field_type: z.string(),
  options: z.array(z.string()).default([]),
});
const site = z.object({ user_fields: z.array(userField).default([]) });
const outcome = z.object({
  success: z.boolean(),
  active: z.boolean().optional(),
  message: z.string().optional(),
  errors: z.object({ email: z.unknown().optional() }).optional(),
});

function answerTo({ field_type, options }: z.infer<typeof userField>): string {
  return field_type === "confirm" ? "true" : (options[0] ?? BOT_NAME);
}

function refusal({ success, message, errors }: z.infer<typeof outcome>): UsageError {
  // The forum passes a taken address off as a success, so as not to reveal it.
  const reason = success ? "Its email address is taken." : message;
  const hint = success || errors?.email ? " Give another address with --bot-email." : "";
  return new UsageError(`The forum refused the bot's account. ${reason}${hint}`);
}

async function planCreation(job: Job, bot: Bot, ownEmail?: string): Promise<void> {
  const { admin, journal, plan } = job;
  if (job.site.allow_new_registrations === "false") {
    throw new UsageError(
      "The site setting allow_new_registrations is off, which stops admins from creating accounts " +
        "too. Turn it on until setup is done (with invite_only on, nobody else can sign up), or " +
        "name an existing account with --bot-username and --adopt.",
    );
  }
  const fields = (await admin.get("/site.json", site)).user_fields.filter((it) => it.required);
  const answers = fields.map((field) => `${field.name}: ${answerTo(field)}`);
  const filled = fields.length > 0 ? ` Its required fields will be ${answers.join("; ")}.` : "";
  plan.add(`Create the account @${bot.username}, which is not staff.${filled}`, async () => {
    const created = await admin.create("/users.json", outcome, {
      username: bot.username,
      name: BOT_NAME,
      email: ownEmail ?? `bot-${randomBytes(4).toString("hex")}@${BOT_EMAIL_DOMAIN}`,
      // Nobody needs it, so nobody learns it.
      password: randomBytes(32).toString("base64url"),
      invite_code: job.site.invite_code || undefined,
      user_fields: Object.fromEntries(fields.map((field) => [field.id, answerTo(field)])),
      active: true,
      approved: true,
    });
    if (!created.success || !created.active) throw refusal(created);
    bot.existing = await findAccount(job, bot.username);
    journal.write({ botId: bot.account.id, profileWritten: false });
  });
}

function setTrustLevel({ admin }: Job, { id }: Account, level: number): Promise<void> {
  return admin.send("PUT", `/admin/users/${id}/trust_level.json`, { level });
}

export async function setUpAccount(job: Job, bot: Bot, ownEmail?: string): Promise<void> {
  const { journal, plan } = job;
  if (!bot.existing) await planCreation(job, bot, ownEmail);
  else if (bot.existing.id !== journal.entries.botId) {
    plan.add(`Use the existing account @${bot.username} as the bot.`, () =>
      Promise.resolve(journal.write({ botId: bot.account.id, profileWritten: false })),
    );
  }
  if (bot.existing?.trust_level === BOT_TRUST_LEVEL) return;
  plan.add(`Give @${bot.username} trust level ${BOT_TRUST_LEVEL}.`, () => {
    journal.write({ trustLevelBefore: bot.account.trust_level });
    return setTrustLevel(job, bot.account, BOT_TRUST_LEVEL);
  });
}

export function retireAccount(job: Job, bot: Account): void {
  const level = job.journal.entries.trustLevelBefore;
  job.plan.note(`The account @${bot.username} and its posts stay.`);
  if (level === undefined || bot.trust_level !== BOT_TRUST_LEVEL) return;
  job.plan.add(`Put @${bot.username} back to trust level ${level}.`, () =>
    setTrustLevel(job, bot, level),
  );
}
