import { UsageError } from "../../failure";
import type { Job } from "../job";
import { SiteList } from "../site-list";

const PROVIDER = "enable_discourse_connect_provider";

const rowsOf = (job: Job): SiteList =>
  new SiteList(job, "discourse_connect_provider_secrets", "\n");
const hostsOf = (rows: string[]): string => rows.map((row) => row.split("|")[0]).join(", ");
const rowFor = (url: string, secret: string): string => `${new URL(url).hostname}|${secret}`;

function ourRows(job: Job, list: SiteList, secret: string | undefined): string[] {
  const known = secret === undefined ? [] : job.serverUrls.map((url) => rowFor(url, secret));
  return list.items.filter((row) => known.includes(row) || list.ours.includes(row));
}

export function setUpSignIn(job: Job, secret: string): void {
  const { admin, journal, plan } = job;
  const list = rowsOf(job);
  const ours = ourRows(job, list, secret);
  const others = list.items.filter((row) => !ours.includes(row));
  const isOn = job.site[PROVIDER] === "true";
  if (!isOn && others.length > 0) {
    throw new UsageError(
      `Sign-in needs the site setting ${PROVIDER}, which is off. Turning it on would also let ` +
        `${hostsOf(others)} learn who members are, email address included. Remove what is no ` +
        `longer wanted from ${list.name}, or turn the setting on yourself, and run setup again.`,
    );
  }
  const row = rowFor(job.serverUrl, secret);
  if (!ours.includes(row)) {
    plan.add(`Add a row for ${hostsOf([row])} to ${list.name}.`, () => list.add(row));
  }
  const outdated = ours.filter((own) => own !== row);
  if (outdated.length > 0) {
    plan.add(`Remove Docent's old row for ${hostsOf(outdated)} from ${list.name}.`, () =>
      list.remove(outdated),
    );
  }
  if (isOn) return;
  plan.add(`Turn on ${PROVIDER}, which tells this server who a signed-in member is.`, () => {
    journal.write({ turnedOnSignIn: true });
    return admin.writeSiteSetting(PROVIDER, "true");
  });
}

export function removeSignIn(job: Job): void {
  const { admin, installation, journal, plan } = job;
  const list = rowsOf(job);
  const ours = ourRows(job, list, installation.environment.DOCENT_CONNECT_SECRET);
  if (ours.length > 0) plan.add(`Remove Docent's row from ${list.name}.`, () => list.remove(ours));
  if (!journal.entries.turnedOnSignIn || job.site[PROVIDER] !== "true") return;
  const staysOn = (rows: string[]): string => `${PROVIDER} stays on for ${hostsOf(rows)}.`;
  const others = list.items.filter((row) => !ours.includes(row));
  if (others.length > 0) return plan.note(staysOn(others));
  plan.add(`Turn ${PROVIDER} off again.`, async () => {
    const rows = await list.readAgain();
    return rows.length > 0 ? staysOn(rows) : admin.writeSiteSetting(PROVIDER, "false");
  });
}
