import type { Bot } from "../../protocol/session";
import { type Call, type ForumClient, SYSTEM, undefinedIfDenied } from "./forum-client";
import { readUser } from "./users";

const AVATAR_PIXELS = "96";

/** The bot's name and avatar, which admins edit on the forum. */
export class BotProfile {
  current: Bot;

  constructor(
    private readonly forum: ForumClient,
    username: string,
  ) {
    this.current = { username, name: "Docent", avatarUrl: null };
  }

  is(username: string | null | undefined): boolean {
    return username?.toLowerCase() === this.current.username.toLowerCase();
  }

  async refresh(timing: Pick<Call, "priority" | "signal">): Promise<void> {
    if (!this.forum.hasReaderKey) return;
    const call = { ...timing, as: SYSTEM };
    const user = await readUser(this.forum, this.current.username, call).catch(undefinedIfDenied);
    if (!user) return;
    const avatar = new URL(user.avatar_template.replace("{size}", AVATAR_PIXELS), this.forum.url);
    this.current = {
      username: user.username,
      name: user.name || user.username,
      avatarUrl: avatar.href,
    };
  }
}
