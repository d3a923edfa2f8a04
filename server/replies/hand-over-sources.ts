import { lineageOf, mayReadCategory, type Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import { CHECK_HOLDS_MS } from "../access/sightings";
import type { Turn } from "../agent/messages";
import { panelPlace } from "../panel/history";
import { withoutFooter } from "./compose";
import type { Conversation, Line } from "./hand-over";
import type { Inbox } from "./inbox";
import { nameOf } from "./place";
import { isOneToOne, isPrivatePlace, type Said, type Scene } from "./scenes/scene";

export function panelConversation(
  id: string,
  turns: Turn[],
  member: Member,
  botName: string,
): Conversation {
  const lines = turns.map((turn) => ({
    ...turn,
    speaker: turn.role === "user" ? member.username : botName,
  }));
  return { place: panelPlace(id), linesFor: () => Promise.resolve(lines) };
}

function lineOf(said: Said): Line {
  return { speaker: said.author.username, text: said.byBot ? withoutFooter(said.text) : said.text };
}

/** By asking for staff a member shares their own words, but cannot share anyone else's. */
export function sceneConversation(
  scene: Scene,
  { map, inbox, signal }: { map: ForumMap; inbox: Inbox; signal: AbortSignal },
): Conversation {
  const place = nameOf(scene.place);
  const spoken = [...scene.earlier, scene.trigger].filter((said) => !said.whisper);
  return {
    place,
    url: isPrivatePlace(scene) ? undefined : scene.url,
    async linesFor(audience) {
      if (isOneToOne(scene)) {
        const provenance = await inbox.provenanceIn(place);
        const isOwn = (said: Said): boolean =>
          said.byBot || said.author.id === scene.trigger.author.id;
        return spoken
          .filter(isOwn)
          .map((said) => ({ ...lineOf(said), provenance: said.byBot ? provenance : [] }));
      }
      if (isPrivatePlace(scene)) {
        return spoken.filter((said) => said.author.id === scene.trigger.author.id).map(lineOf);
      }
      const categoryId = scene.categoryId ?? 0;
      if (!scene.isPublic) {
        await map.learnStale(lineageOf(categoryId, map), CHECK_HOLDS_MS, {
          priority: "reply",
          signal,
        });
      }
      // The member has just written there, so only the staff groups are in question.
      const isShared = audience
        .slice(1)
        .every((reader) => mayReadCategory([reader], categoryId, map));
      return scene.isPublic || isShared ? spoken.map(lineOf) : [];
    },
  };
}
