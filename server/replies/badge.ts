import { z } from "zod";
import { type ForumClient, SYSTEM } from "../discourse/forum-client";
import type { Settings } from "../settings/settings";
import type { Person } from "./scenes/scene";
import type { Standing } from "./standing";

interface Parts {
  forum: ForumClient;
  settings: Settings;
  standing: Standing;
  signal: AbortSignal;
}

/** Grants the badge for a first conversation, where the admin has named one. */
export async function grantBadge({ id, username }: Person, parts: Parts): Promise<void> {
  const { forum, settings, standing, signal } = parts;
  const { badge } = settings.current.replies;
  if (!badge || (await standing.member(id)).badged) return;
  const body = { username, badge_name: badge };
  await forum.request("POST", "/user_badges.json", z.unknown(), {
    as: SYSTEM,
    priority: "index",
    body,
    signal,
  });
  await standing.updateMember(id, { badged: 1 });
}
