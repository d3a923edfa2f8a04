import { z } from "zod";
import { localeOf, translate } from "../../texts";
import type { Job } from "../job";

const BRONZE = 3;

const badge = z.object({ id: z.int(), name: z.string(), grant_count: z.int() });

async function listBadges({ admin }: Job): Promise<z.infer<typeof badge>[]> {
  return (await admin.get("/admin/badges.json", z.object({ badges: z.array(badge) }))).badges;
}

export async function setUpBadge(job: Job, name: string): Promise<void> {
  const { admin, journal, plan } = job;
  if (job.site.enable_badges === "false") {
    plan.note("The site setting enable_badges is off, so nobody gets the badge until it is on.");
  }
  if ((await listBadges(job)).some((badge) => badge.name === name)) return;
  plan.add(`Create the badge "${name}".`, () => {
    journal.write({ createdBadges: [...new Set([...journal.entries.createdBadges, name])] });
    const description = translate(localeOf(admin.locale), "setup.badge");
    const fields = { name, description, badge_type_id: BRONZE, icon: "robot", enabled: true };
    return admin.send("POST", "/admin/badges.json", fields);
  });
}

export async function removeBadges(job: Job): Promise<void> {
  const { admin, journal, plan } = job;
  const { createdBadges } = journal.entries;
  if (createdBadges.length === 0) return;
  for (const { id, name, grant_count } of await listBadges(job)) {
    if (!createdBadges.includes(name)) continue;
    if (grant_count > 0) plan.note(`The badge "${name}" stays, as members hold it.`);
    else {
      plan.add(`Delete the badge "${name}".`, () =>
        admin.send("DELETE", `/admin/badges/${id}.json`),
      );
    }
  }
}
