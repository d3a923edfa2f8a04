import { onTestFinished } from "vitest";
import type { ForumOptions } from "../../../sandbox/forum";
import { setupStateOf } from "../../../sandbox/forum/setup-routes/state";
import { openForum } from "../../support/forum";
import { openHost } from "./harness";

/** A sandbox forum and a host of the running test's own. */
export async function openSandbox(settings: ForumOptions["settings"] = {}) {
  const forum = await openForum({ settings });
  onTestFinished(() => forum.close());
  const state = forum.sandbox!;
  const extras = setupStateOf(state);
  const host = await openHost(forum);
  return {
    forum,
    state,
    host,
    ...extras,
    bot: () => state.userNamed(host.botUsername)!,
    component: () => [...extras.themes.values()].findLast((theme) => theme.component)!,
    writes: () => state.calls.filter(({ method }) => method !== "GET"),
    /** Everything that an uninstall must put back. */
    snapshot: () =>
      structuredClone({
        settings: state.settings,
        keys: [...state.apiKeys.values()],
        webhooks: [...state.webhooks.values()],
        groups: [...state.groups.values()],
        staff: [...state.users.values()].filter((user) => user.admin || user.moderator),
        badges: [...state.badges.values()],
        themes: [...extras.themes.values()],
      }),
  };
}
