import type { LiveEvent } from "../../protocol/events";
import type { Api } from "../client/api";
import type { LiveDraft } from "../state/live-draft";

const RESUME_DELAYS_MS = [500, 2000, 5000];

function apply(event: LiveEvent, draft: LiveDraft): void {
  if (event.type === "draft") {
    const { answer, sources, activity, whisper: isWhisper } = event;
    Object.assign(draft, { answer, sources, activity, isWhisper, isActive: true });
    draft.setPosted(undefined);
  } else if (event.type === "posted") {
    draft.setPosted({ postId: event.postId, postNumber: event.postNumber });
  } else if (event.type === "idle") {
    if (!draft.posted) draft.isActive = false;
  } else {
    draft.advance(event);
  }
}

/** Reads a topic's live answer into the draft, again for each cue, and after a dropped stream. */
export async function watchTopic(draft: LiveDraft, api: Api, signal: AbortSignal): Promise<void> {
  const call = { method: "GET", path: `topics/${draft.topicId}/live`, signal } as const;
  const delays = [...RESUME_DELAYS_MS];
  while (draft.isCued && !signal.aborted) {
    draft.isCued = false;
    // The real post comes through the forum in any case, so a failure is nobody's business.
    await api.stream<LiveEvent>(call, (event) => apply(event, draft)).catch(() => undefined);
    if (!draft.isActive || draft.posted || signal.aborted) continue;
    const delay = delays.shift();
    draft.isActive = draft.isCued = delay !== undefined;
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
}
