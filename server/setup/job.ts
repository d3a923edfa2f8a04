import { Admin, type AdminKey, type SiteSettings } from "./admin-api";
import type { Installation } from "./installation";
import { Journal } from "./journal";
import { OTHER_BOT_SETTINGS } from "./other-bots";
import { Plan } from "./plan";

const SITE_SETTINGS = [
  "allow_new_registrations",
  "invite_code",
  "allowed_internal_hosts",
  "enable_discourse_connect_provider",
  "discourse_connect_provider_secrets",
  "whispers_allowed_groups",
  "enable_badges",
  ...OTHER_BOT_SETTINGS,
];

/** What the steps of a setup or an uninstall work with. */
export interface Job {
  admin: Admin;
  installation: Installation;
  journal: Journal;
  plan: Plan;
  /** As they were when the plan was made. */
  site: SiteSettings;
  serverUrl: string;
  /** The present address and earlier ones. */
  serverUrls: string[];
}

export async function openJob(
  installation: Installation,
  adminKey: AdminKey,
  { forumUrl, serverUrl }: { forumUrl: string; serverUrl: string },
): Promise<Job> {
  const { environment } = installation;
  const journal = new Journal(environment.DOCENT_DATA, forumUrl);
  const admin = await Admin.connect(forumUrl, environment, adminKey);
  const known = [...journal.entries.serverUrls, environment.DOCENT_URL ?? serverUrl, serverUrl];
  const site = await admin.readSiteSettings(SITE_SETTINGS);
  const serverUrls = [...new Set(known)];
  return { admin, installation, journal, plan: new Plan(), site, serverUrl, serverUrls };
}
