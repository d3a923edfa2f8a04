import { type Audience, type Member, type Reader, VISITORS } from "../access/audience";
import { groupNamed, trustLevelGroup } from "../access/groups";
import type { Members } from "../access/members";
import { tierOf, TIERS } from "../access/tiers";
import type { Allowance } from "../discourse/allowance";
import type { Settings } from "../settings/settings";
import { isPrivatePlace, type Person, type Scene } from "./scenes/scene";

interface Parts {
  members: Members;
  settings: Settings;
  /** Whether the index holds anything that not every member may read. */
  hasRestrictedKnowledge: () => Promise<boolean>;
  signal: AbortSignal;
}

/** The author with their groups. Asking the forum costs a call, so only where it could matter. */
export async function askerOf(scene: Scene, allowance: Allowance, parts: Parts): Promise<Member> {
  const { members, settings, signal } = parts;
  const { author, groups, postNumber } = scene.trigger;
  const { access } = settings.current;
  const known = members.recall(author.id);
  // A post shows its author's trust level and role as they are now; a chat message only the role.
  const custom = known?.groups.filter((group) => typeof group === "string") ?? [];
  const shown = postNumber
    ? { ...author, groups: [...groups, ...custom] }
    : (known ?? { ...author, groups });
  const unseen = TIERS.map((tier) => access[tier])
    .flatMap((tier) => tier.groups.map((name) => groupNamed(name)))
    .filter((group) => typeof group === "string" || (!postNumber && group > trustLevelGroup(0)));
  const couldRise =
    unseen.length > 0 &&
    tierOf({ ...shown, groups: [...shown.groups, ...unseen] }, access) !== tierOf(shown, access);
  if (known || !couldRise) return shown;
  // Access cannot be left unchecked, so this call is made even when the allowance is spent.
  allowance.charge("bot");
  return members.lookUp(author, { signal });
}

/** Everyone who can read a reply in the scene. */
export async function audienceOf(
  scene: Scene,
  allowance: Allowance,
  parts: Parts,
): Promise<Audience> {
  const { members, signal } = parts;
  if (scene.mayReachStranger) return VISITORS;
  if (!isPrivatePlace(scene)) {
    const { isPublic, categoryId } = scene;
    return isPublic || !categoryId ? VISITORS : [{ kind: "category", categoryId }];
  }
  const readerOf = async (person: Person): Promise<Reader> => ({
    kind: "member",
    member: (await parts.hasRestrictedKnowledge())
      ? await members.lookUp(person, { allowance, signal })
      : { ...person, groups: [] },
  });
  const [first = VISITORS[0], ...rest] = [
    ...(await Promise.all(scene.people.map(readerOf))),
    ...scene.groups.map((group): Reader => ({ kind: "group", group })),
  ];
  return [first, ...rest];
}
