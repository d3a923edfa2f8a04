import type { Member } from "../access/audience";
import { STAFF } from "../access/groups";
import type { Quotas } from "../access/quotas";
import { tierOf } from "../access/tiers";
import { Failure } from "../failure";
import type { Settings } from "../settings/settings";
import { readState } from "../store/state";
import type { Store } from "../store/store";
import type { Command } from "./commands";
import { describeProblem } from "./compose";
import { nameOf } from "./place";
import { isPrivatePlace, type Scene } from "./scenes/scene";
import { subjectKey } from "./staff-alerts";
import { isQuiet, type Standing } from "./standing";

interface Parts {
  settings: Settings;
  store: Store;
  quotas: Quotas;
  standing: Standing;
  botUsername: string;
  /** Returns what to tell the member. */
  handOver: () => Promise<string>;
}

function mayMute(scene: Scene, member: Member): boolean {
  const isAlone = scene.kind !== "channel" && scene.talkerIds.length === 1;
  return (
    isPrivatePlace(scene) || isAlone || scene.ownerId === member.id || member.groups.includes(STAFF)
  );
}

/** Carries out a command and returns the reply to it, if any. No model is involved. */
export async function obey(
  command: Command,
  scene: Scene,
  member: Member,
  parts: Parts,
): Promise<string | undefined> {
  const { settings, standing, botUsername } = parts;
  const { access } = settings.current;
  const texts = settings.textsIn();
  const say = (key: string): string => texts(`server.commands.${key}`, { bot: botUsername });
  const place = nameOf(scene.place);

  if (command === "hand_over") {
    if (!tierOf(member, access)) return undefined;
    return parts.handOver().catch((error: unknown) => {
      if (!(error instanceof Failure)) throw error;
      return error.code === "forbidden"
        ? say("hand_over.off")
        : describeProblem(error.toProblem(texts), texts);
    });
  }
  if (command === "reset_quota") {
    const memberId = await readState<string>(parts.store, subjectKey("quota_spent", place));
    if (!memberId || !member.groups.includes(STAFF)) return undefined;
    await parts.quotas.reset(Number(memberId));
    return say("reset_quota.done");
  }
  // A command that changes nothing gets no reply, so that it cannot make the bot fill a topic.
  if (command === "opt_out" || command === "opt_in") {
    const opted_out = Number(command === "opt_out");
    if ((await standing.member(member.id)).opted_out === opted_out) return undefined;
    await standing.updateMember(member.id, { opted_out });
    return say(`${command}.done`);
  }
  const muted = Number(command === "mute");
  const state = await standing.place(place);
  if (muted ? state?.muted : !isQuiet(state)) return undefined;
  if (!mayMute(scene, member))
    return muted && tierOf(member, access) ? say("mute.refused") : undefined;
  await standing.updatePlace(place, { muted, quiet_until: 0 });
  return say(`${command}.done`);
}
