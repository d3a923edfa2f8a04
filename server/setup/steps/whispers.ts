import type { Bot } from "../bot-account";
import type { Job } from "../job";
import { SiteList } from "../site-list";

const whisperers = (job: Job): SiteList => new SiteList(job, "whispers_allowed_groups");

export function allowWhispers(job: Job, bot: Bot): void {
  const list = whisperers(job);
  if (list.items.includes(String(bot.groupId))) return;
  if (list.items.length === 0) {
    job.plan.note(`No group may read whispers yet. Add staff to the site setting ${list.name}.`);
  }
  job.plan.add(`Add the bot's group to ${list.name}; it can then read whispers too.`, () =>
    list.add(String(bot.groupId)),
  );
}

export function removeWhispers(job: Job): void {
  const list = whisperers(job);
  if (list.ours.length === 0) return;
  job.plan.add(`Take the bot's group out of ${list.name}.`, () => list.remove(list.ours));
}
