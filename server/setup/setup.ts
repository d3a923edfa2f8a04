import { localeOf } from "../texts";
import type { Addresses } from "./addresses";
import type { AdminKey } from "./admin-api";
import type { Installation } from "./installation";
import { type Job, openJob } from "./job";
import { otherBotWarnings } from "./other-bots";
import type { Plan } from "./plan";
import { rightsFor } from "./rights";
import { setUpAccount } from "./steps/account";
import { setUpBadge } from "./steps/badge";
import { type BotOptions, chooseBot } from "./steps/choose-bot";
import { retireKeeper, setUpKeeper } from "./steps/field-keeper";
import { setUpGroup } from "./steps/group";
import { allowServerHost, type Resolve } from "./steps/internal-host";
import { setUpKeys } from "./steps/keys";
import { setUpProfile } from "./steps/profile";
import { setUpSignIn } from "./steps/sign-in";
import { setUpTheme } from "./steps/theme";
import { setUpVariables } from "./steps/variables";
import { setUpWebhook } from "./steps/webhook";
import { allowWhispers, removeWhispers } from "./steps/whispers";

export interface SetupOptions extends Addresses, BotOptions {
  resolve?: Resolve;
}

function followForumLanguage({ admin, installation, plan }: Job): void {
  const locale = localeOf(admin.locale);
  if (locale === "en") return;
  plan.add(`Set Docent's language to ${locale}, like the forum's.`, () =>
    installation.withSettings((settings) => settings.update({ locale })),
  );
}

/** Compares the forum with what the settings need. An installation that is right gets no changes. */
export async function planSetup(
  installation: Installation,
  adminKey: AdminKey,
  options: SetupOptions,
): Promise<Plan> {
  const job = await openJob(installation, adminKey, options);
  const settings = await installation.readSettings();
  const rights = rightsFor(settings);
  for (const warning of otherBotWarnings(job.site)) job.plan.note(warning);

  const bot = await chooseBot(job, options);
  const secrets = setUpVariables(job, bot.username);
  if (!bot.existing && settings.locale === "en") followForumLanguage(job);
  await setUpAccount(job, bot, options.botEmail);
  setUpProfile(job, bot);
  await setUpGroup(job, bot);
  const scopes = rights.profileScopes;
  await setUpKeys(job, bot, {
    bot: { username: bot.username, scopes: [] },
    reader: { scopes: rights.readerScopes },
    profile: scopes && { username: await setUpKeeper(job, bot.username, options.botEmail), scopes },
  });
  if (!scopes) await retireKeeper(job);
  if (rights.whispers) allowWhispers(job, bot);
  else removeWhispers(job);
  if (rights.badge) await setUpBadge(job, rights.badge);
  setUpSignIn(job, secrets.connect);
  await allowServerHost(job, options.resolve);
  await setUpWebhook(job, secrets.webhook);
  // Last, so that members see the button only when the rest is there.
  await setUpTheme(job);
  return job.plan;
}
