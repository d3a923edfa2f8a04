import type { Command } from "commander";
import { forumUrlOf } from "../setup/addresses";
import { planImport } from "../setup/import/import";
import { adminCommand, adminKeyOf, type AdminOptions, carryOut, confirm } from "./admin-session";
import { openInstallation } from "./context";

type Options = AdminOptions & { forum?: string; withSecrets?: boolean };

async function importChatbot(options: Options): Promise<void> {
  const installation = openInstallation();
  const forumUrl = forumUrlOf(installation.environment, options.forum);
  const canAsk = process.stdin.isTTY && !options.yes && !options.dryRun;
  const plan = await planImport(installation, await adminKeyOf(forumUrl, options), {
    forumUrl,
    mayCopy: (names) =>
      options.withSecrets ?? (canAsk && confirm(`Copy ${names.join(", ")} from the plugin?`)),
  });
  if ((await carryOut(plan, options)) && plan.changes.length > 0) {
    console.log("Run `docent setup` for any rights that these need, then restart the server.");
  }
}

export function importCommand(): Command {
  return adminCommand("import")
    .option("--forum <url>", "the forum's address (default: DISCOURSE_URL)")
    .option("--with-secrets", "also copy its API keys to the environment file")
    .action(importChatbot);
}
