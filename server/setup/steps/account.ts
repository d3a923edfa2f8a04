import { type Account, type Bot, isSame, newEmail } from "../bot-account";
import type { Job } from "../job";
import { prepareRegistration } from "../registration";
import { BOT_TRUST_LEVEL } from "../rights";

async function planCreation(job: Job, bot: Bot, email = newEmail()): Promise<void> {
  const { remark, register } = await prepareRegistration(job);
  job.plan.add(`Create the account @${bot.username}, which is not staff.${remark}`, async () => {
    bot.existing = await register(bot.username, email);
    job.journal.write({ bot: bot.account, profileWritten: false });
  });
}

function setTrustLevel({ admin }: Job, { id }: Account, level: number): Promise<void> {
  return admin.send("PUT", `/admin/users/${id}/trust_level.json`, { level });
}

export async function setUpAccount(job: Job, bot: Bot, ownEmail?: string): Promise<void> {
  const { journal, plan } = job;
  if (!bot.existing) await planCreation(job, bot, ownEmail);
  else if (!isSame(bot.existing, journal.entries.bot)) {
    plan.add(`Use the existing account @${bot.username} as the bot.`, () =>
      journal.write({ bot: bot.account, profileWritten: false }),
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
  if (
    !isSame(bot, job.journal.entries.bot) ||
    level === undefined ||
    bot.trust_level !== BOT_TRUST_LEVEL
  )
    return;
  job.plan.add(`Put @${bot.username} back to trust level ${level}.`, () =>
    setTrustLevel(job, bot, level),
  );
}
