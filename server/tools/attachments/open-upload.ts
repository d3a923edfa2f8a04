import { type Caller, undefinedIfDenied } from "../../discourse/forum-client";
import { findUpload, type FoundUpload } from "../../discourse/uploads";
import { hasPublicAudience } from "../privacy";
import type { ToolServices } from "../services";
import type { ToolContext } from "../tool";
import type { Kind } from "./list";

/** The upload, if everyone who will read the answer could download it themselves. */
export async function openUpload(
  { path, kind, isInConversation }: { path: string; kind: Kind; isInConversation: boolean },
  context: ToolContext,
  { forum, map, environment }: ToolServices,
): Promise<Response | undefined> {
  const { audience, allowance, signal } = context;
  const find = async (as: Caller): Promise<FoundUpload | undefined> =>
    allowance.claim(as)
      ? findUpload(forum, path, { as, priority: "reply", signal }).catch(undefinedIfDenied)
      : undefined;

  const open = await find("visitor");
  if (open || !isInConversation) return open?.open();

  // A secure upload belongs to the first post that held it, and no call says which that is. The
  // bot is in many people's PMs, so its own access proves nothing: each reader has to be tried.
  const key = environment.DOCENT_UPLOADS_KEY;
  if (key && audience.every((reader) => reader.kind === "member")) {
    let found: FoundUpload | undefined;
    for (const { member } of audience) {
      found = await find({ key, username: member.username });
      if (!found?.isSecure) break;
    }
    return found?.open();
  }

  // Any member gets any other upload. Where visitors get no files, they still see pictures.
  if (kind !== "picture" && hasPublicAudience(context, map)) return undefined;
  const found = await find("bot");
  if (found?.isSecure) throw new Error("It is a secure upload, which cannot be opened here.");
  return found?.open();
}
