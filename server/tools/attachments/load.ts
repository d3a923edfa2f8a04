import { z } from "zod";
import { uploadPath } from "../../discourse/uploads";
import type { Download } from "../../knowledge/documents/download";
import { exposureOf, isPublicPlace, mayChooseLinks, requireFetchable } from "../privacy";
import type { ToolServices } from "../services";
import type { Attachment, ToolContext } from "../tool";
import { fetchPublic } from "../web/address-guard";
import { MEGABYTE, readCapped } from "../web/capped-body";
import { type Kind, kindOf } from "./list";
import { openUpload } from "./open-upload";

const LIMITS = { picture: 10 * MEGABYTE, PDF: 20 * MEGABYTE };

export const attachmentChoice = z.coerce
  .string()
  .max(2000)
  .optional()
  .describe("Its address, or 1 for the conversation's newest, 2 for the one before");

const attachmentsOf = (kind: Kind, context: ToolContext): Attachment[] =>
  context.attachments.filter((attachment) => kindOf(attachment) === kind);

export function countNote(kind: Kind, context: ToolContext): string | undefined {
  const { length } = attachmentsOf(kind, context);
  return length > 0 ? `The member's conversation has ${length} now.` : undefined;
}

function choose(choice: string, kind: Kind, context: ToolContext): Attachment {
  const listed = attachmentsOf(kind, context);
  const chosen = /^\d+$/.test(choice)
    ? listed[Number(choice) - 1]
    : (context.attachments.find(({ url }) => url === choice) ??
      listed.find(({ name }) => name === choice));
  if (chosen) return chosen;
  if (context.evidence.hasAddress(choice)) return { url: choice, name: "" };
  throw new Error(`There is no such ${kind}. The conversation has ${listed.length}.`);
}

async function download(
  attachment: Attachment,
  kind: Kind,
  context: ToolContext,
  services: ToolServices,
): Promise<Download> {
  const { forum, map, settings, network } = services;
  const { url } = attachment;
  const { signal, attachments } = context;
  const limit = LIMITS[kind];
  if (url.startsWith("data:")) return readCapped(await fetch(url), limit);

  const path = uploadPath(url);
  const isInConversation = attachments.includes(attachment);
  const response = path && (await openUpload({ path, kind, isInConversation }, context, services));
  if (response) return readCapped(response, limit);
  if (!url.startsWith("http") || url.startsWith(`${forum.url}/`)) {
    throw new Error("The forum does not have that file, or keeps it from you.");
  }

  if (!settings.current.tools.hotLinks) throw new Error("Files on other sites are not opened.");
  // Taking the newest involves no choice that could spell anything out.
  const isPlainChoice =
    attachment === attachmentsOf(kind, context)[0] || mayChooseLinks(context, map);
  if (!isPlainChoice) requireFetchable(url, context, map);
  return fetchPublic(url, { limit, signal, network });
}

/** The bytes of a picture or PDF that the conversation or a source holds. */
export async function loadAttachment(
  choice: string | undefined,
  kind: Kind,
  context: ToolContext,
  services: ToolServices,
): Promise<Attachment & Download> {
  const attachment = choose(choice?.trim() || "1", kind, context);
  const file = await download(attachment, kind, context, services);
  if (!isPublicPlace(context, services.map)) exposureOf(context).sawPrivate = true;
  return { ...attachment, ...file };
}

export async function loadPicture(
  choice: string | undefined,
  context: ToolContext,
  services: ToolServices,
): Promise<Download> {
  const { type, bytes } = await loadAttachment(choice, "picture", context, services);
  const known = /^image\/(?:png|jpeg|gif|webp)/.exec(type)?.[0];
  if (!known) throw new Error("It is not a PNG, JPEG, GIF or WebP picture.");
  return { type: known, bytes };
}
