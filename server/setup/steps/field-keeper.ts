import { UsageError } from "../../failure";
import { type Account, emailOf, findAccount, findKnownAccount } from "../bot-account";
import { isSetupEmail, nameBeside, newEmail } from "../bot-account";
import type { Job } from "../job";
import { prepareRegistration } from "../registration";

// Only staff can save another member's fields. A key that can act as an admin could also link an
// outside sign-in to any account, so the key is bound to a moderator that nobody can sign in as.

const VARIABLE = "DOCENT_PROFILE_USERNAME";

const nameOf = ({ installation }: Job, botUsername: string): string =>
  installation.variables[VARIABLE] || nameBeside(botUsername, "_fields");

async function findKeeper(job: Job, username: string): Promise<Account | undefined> {
  const { keeper, keeperEmail } = job.journal.entries;
  const known = await findKnownAccount(job, keeper, username);
  const named = known ?? (await findAccount(job, username));
  if (known || !named) return known;
  const email = await emailOf(job, named);
  return email === keeperEmail || (named.moderator && isSetupEmail(email)) ? named : undefined;
}

/** Gives the name of the account that saves members' profile fields. */
export async function setUpKeeper(
  job: Job,
  botUsername: string,
  botEmail?: string,
): Promise<string> {
  const { admin, installation, journal, plan } = job;
  let keeper = await findKeeper(job, nameOf(job, botUsername));
  const username = keeper?.username ?? nameOf(job, botUsername);
  if (!keeper) {
    if (await findAccount(job, username)) {
      throw new UsageError(`@${username} is not setup's. Put a free name in ${VARIABLE}.`);
    }
    const { remark, register } = await prepareRegistration(job);
    plan.add(`Create the account @${username}, to save members' fields.${remark}`, async () => {
      const keeperEmail = newEmail(botEmail?.split("@")[1]);
      journal.write({ keeperEmail });
      keeper = await register(username, keeperEmail);
    });
  }
  if (!keeper?.moderator) {
    plan.add(`Make @${username} a moderator. Its only key can edit profiles and no more.`, () => {
      journal.write({ keeper });
      return admin.send("PUT", `/admin/users/${keeper?.id}/grant_moderation.json`);
    });
  }
  if (installation.variables[VARIABLE] !== username) {
    plan.add(`Write ${VARIABLE} to ${installation.file}.`, () =>
      installation.save({ [VARIABLE]: username }),
    );
  }
  return username;
}

export async function retireKeeper(job: Job): Promise<void> {
  const { admin, installation, journal, plan } = job;
  if (!journal.entries.keeper && !installation.variables[VARIABLE]) return;
  const keeper = await findKeeper(job, nameOf(job, installation.environment.DOCENT_BOT_USERNAME));
  if (!keeper?.moderator) return;
  plan.add(`Take the moderator role from @${keeper.username}.`, () =>
    admin.send("PUT", `/admin/users/${keeper.id}/revoke_moderation.json`),
  );
}
