import type { Command } from "commander";
import { UsageError } from "../failure";
import { planUninstall } from "../setup/uninstall";
import { adminCommand, adminKeyOf, type AdminOptions, carryOut } from "./admin-session";
import { openInstallation } from "./context";

async function uninstall(options: AdminOptions): Promise<void> {
  const installation = openInstallation();
  const { DISCOURSE_URL: forumUrl, DOCENT_URL: serverUrl } = installation.environment;
  if (!forumUrl || !serverUrl) {
    throw new UsageError(`${installation.file} names no installation. Run this where setup ran.`);
  }
  const adminKey = await adminKeyOf(forumUrl, options);
  await carryOut(await planUninstall(installation, adminKey, { forumUrl, serverUrl }), options);
}

export function uninstallCommand(): Command {
  return adminCommand("uninstall").action(uninstall);
}
