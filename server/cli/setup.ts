import type { Command } from "commander";
import { TIERS } from "../access/tiers";
import { addressesOf } from "../setup/addresses";
import { privacyWording } from "../setup/privacy";
import { planSetup } from "../setup/setup";
import type { BotOptions } from "../setup/steps/choose-bot";
import { adminCommand, adminKeyOf, type AdminOptions, carryOut } from "./admin-session";
import { openInstallation } from "./context";

type Options = AdminOptions & BotOptions & { forum?: string; url?: string };

const NEXT = `Next:
  1. Start the server, or restart it: docent serve
  2. Test every link: docent doctor
  3. Delete the admin key on the forum. Docent has not kept it.`;

const STAFF_ONLY = `
Only staff can use the bot. To let members in:
  docent settings set access.low.groups trust_level_1`;

async function setup(options: Options): Promise<void> {
  const installation = openInstallation();
  const addresses = addressesOf(installation.environment, options);
  const adminKey = await adminKeyOf(addresses.forumUrl, options);
  const plan = await planSetup(installation, adminKey, { ...options, ...addresses });
  if (!(await carryOut(plan, options))) return;

  const settings = await installation.readSettings();
  const groups = TIERS.flatMap((tier) => settings.access[tier].groups);
  console.log("\nWording that you can adapt for the forum's privacy policy:\n");
  console.log(privacyWording(installation.environment, settings));
  if (plan.changes.length > 0) console.log(`\n${NEXT}`);
  if (String(groups) === "staff") console.log(STAFF_ONLY);
}

export function setupCommand(): Command {
  return adminCommand("setup")
    .option("--forum <url>", "the forum's address (default: DISCOURSE_URL)")
    .option("--url <url>", "where the forum and browsers reach this server (default: DOCENT_URL)")
    .option("--bot-username <name>", "the bot's account (default: docent)")
    .option("--bot-email <address>", "for a forum that accepts only certain email domains")
    .option("--adopt", "let an account that already exists become the bot")
    .action(setup);
}
