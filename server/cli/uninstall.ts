import type { Command } from "commander";
import { UsageError } from "../failure";
import {
  adminCommand,
  adminKeyOf,
  type AdminOptions,
  carryOut,
  openInstallation,
} from "./admin-session";

async function uninstall(options: AdminOptions): Promise<void> {
  const [installation, { planUninstall }] = await Promise.all([
    openInstallation(),
    import("../setup/uninstall"),
  ]);
  const { DISCOURSE_URL: forumUrl, DOCENT_URL: serverUrl } = installation.environment;
  if (!forumUrl || !serverUrl) {
    throw new UsageError(`${installation.file} names no installation. Run this where setup ran.`);
  }
  const adminKey = await adminKeyOf(forumUrl, options);
  await carryOut(await planUninstall(installation, adminKey, { forumUrl, serverUrl }), options);
}

export function uninstallCommand(): Command {
  return adminCommand("uninstall", "undo the setup, keeping the posts and data").action(uninstall);
}
