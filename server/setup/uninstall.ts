import type { Addresses } from "./addresses";
import type { AdminKey } from "./admin-api";
import { type Account, findAccount, findKnownBot } from "./bot-account";
import type { Installation } from "./installation";
import { type Job, openJob } from "./job";
import type { Plan } from "./plan";
import { retireAccount } from "./steps/account";
import { removeBadges } from "./steps/badge";
import { retireKeeper } from "./steps/field-keeper";
import { removeGroup } from "./steps/group";
import { removeInternalHosts } from "./steps/internal-host";
import { removeKeys } from "./steps/keys";
import { removeSignIn } from "./steps/sign-in";
import { removeTheme } from "./steps/theme";
import { removeSecrets } from "./steps/variables";
import { removeWebhooks } from "./steps/webhook";
import { removeWhispers } from "./steps/whispers";

/** Without a journal the name will do: only keys and a group that bear setup's mark are removed. */
async function findBot(job: Job): Promise<Account | undefined> {
  const username = job.installation.variables.DOCENT_BOT_USERNAME;
  return (await findKnownBot(job)) ?? (username ? findAccount(job, username) : undefined);
}

export async function planUninstall(
  installation: Installation,
  adminKey: AdminKey,
  addresses: Addresses,
): Promise<Plan> {
  const job = await openJob(installation, adminKey, addresses);
  const { journal, plan } = job;
  const bot = await findBot(job);

  await removeTheme(job);
  await removeWebhooks(job);
  removeInternalHosts(job);
  removeSignIn(job);
  removeWhispers(job);
  await removeBadges(job);
  await removeKeys(job, bot?.id ?? journal.entries.bot?.id);
  await retireKeeper(job);
  if (bot) {
    await removeGroup(job, bot);
    retireAccount(job, bot);
  }
  removeSecrets(job);
  if (plan.changes.length > 0 || journal.entries.serverUrls.length > 0) {
    plan.add("Forget what setup changed.", () => journal.forgetAllButAccounts());
  }
  plan.note(`The conversations and the index stay in ${installation.environment.DOCENT_DATA}.`);
  return plan;
}
