import { readFileSync } from "node:fs";
import { z } from "zod";
import { ForumError } from "../../discourse/forum-client";
import { packagePath } from "../../package-root";
import { localeOf, translate } from "../../texts";
import { type Bot, isSame, pathOf } from "../bot-account";
import type { Job } from "../job";
import { BOT_NAME } from "../registration";

async function giveAvatar({ admin }: Job, username: string): Promise<string | void> {
  const picture = readFileSync(packagePath("server", "setup", "avatar.png"));
  const form = new FormData();
  form.set("upload_type", "avatar");
  form.set("file", new Blob([picture], { type: "image/png" }), "docent.png");
  try {
    const { id } = await admin.create("/uploads.json", z.object({ id: z.int() }), form);
    const choice = { type: "uploaded", upload_id: id };
    await admin.send("PUT", `${pathOf(username)}/preferences/avatar/pick.json`, choice);
  } catch (error) {
    if (!(error instanceof ForumError && error.status === 422)) throw error;
    return "The forum refused the picture, so the bot keeps its default avatar.";
  }
}

/** Done once, and only to what is blank: from then on the profile is the admins'. */
export function setUpProfile(job: Job, bot: Bot): void {
  const { admin, journal, plan } = job;
  if (journal.entries.profileWritten && isSame(bot.existing, journal.entries.bot)) return;
  plan.add(`Give @${bot.username} a name, a bio and an avatar, where it has none.`, async () => {
    const { name, bio_raw, avatar_template } = bot.account;
    const bio = translate(localeOf(admin.locale), "setup.bio");
    const blanks = { ...(!name && { name: BOT_NAME }), ...(!bio_raw && { bio_raw: bio }) };
    if (!name || !bio_raw) await admin.send("PUT", `${pathOf(bot.username)}.json`, blanks);
    const hasOwnAvatar = avatar_template.includes("/user_avatar/");
    const remark = hasOwnAvatar ? undefined : await giveAvatar(job, bot.username);
    journal.write({ profileWritten: true });
    return remark;
  });
}
