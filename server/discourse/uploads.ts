import { LRUCache } from "lru-cache";
import { z } from "zod";
import { type Call, type ForumClient, ForumError, retryAfterMsOf } from "./forum-client";

const BASE_62 = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const SHORT =
  /^(?:upload:\/\/|\S*\/uploads\/short-url\/)([a-z\d]{1,30}(?:\.\w{1,10})?)(?:\?\S*)?$/i;
/** On the forum, its CDN or its bucket, whether original, resized or secure. */
const LONG =
  /\/(?:original|optimized)\/\dX\/(?:[\da-f]\/)*([\da-f]{40})(?:_\w+)?(\.\w{1,10})(?:\?\S*)?$/;

const upload = z.object({ id: z.int(), short_url: z.string() });

/** The forum's own path to an upload, from any of the addresses that it goes by. */
export function uploadPath(address: string): string | undefined {
  let name = SHORT.exec(address)?.[1];
  const [, sha1, extension] = LONG.exec(address) ?? [];
  if (sha1) {
    name = extension;
    for (let rest = BigInt(`0x${sha1}`); rest > 0n; rest /= 62n)
      name = `${BASE_62[Number(rest % 62n)]}${name}`;
  }
  return name && `/uploads/short-url/${name}`;
}

/** Chat keeps a picture only if its message names the upload's id, which no address gives. */
export const recentUploadIds = new LRUCache<string, number>({ max: 1000 });

export const SHOWN_UPLOAD = /!\[[^\]]*\]\((upload:\/\/[^)\s]+)\)\n?/g;

export async function createUpload(
  forum: ForumClient,
  file: File,
  call: Call,
): Promise<z.infer<typeof upload>> {
  const body = new FormData();
  body.set("upload_type", "composer");
  body.set("file", file);
  const created = await forum.request("POST", "/uploads.json", upload, { ...call, body });
  recentUploadIds.set(created.short_url, created.id);
  return created;
}

/**
 * The forum deletes an upload that nothing refers to after two days. A draft is the one reference
 * that a member can make without showing it to anyone.
 */
export async function keepUpload(
  forum: ForumClient,
  { id, short_url }: z.infer<typeof upload>,
  call: Call,
): Promise<void> {
  const body = { draft_key: `upload_${id}`, data: JSON.stringify({ reply: `![](${short_url})` }) };
  await forum.request("POST", "/drafts.json", z.unknown(), { ...call, body });
}

export interface FoundUpload {
  /** Whether the forum decides member by member who gets it. */
  isSecure: boolean;
  /** Follows the forum's redirect to wherever it keeps the file, and leaves the key behind. */
  open(): Promise<Response>;
}

async function accepted(response: Response): Promise<Response> {
  if (response.ok) return response;
  await response.body?.cancel();
  throw new ForumError(
    `The forum answered HTTP ${response.status} for that file.`,
    response.status,
  );
}

/** Throws unless the forum lets this caller download it. */
export async function findUpload(
  forum: ForumClient,
  path: string,
  { as, priority, signal }: Call,
): Promise<FoundUpload> {
  await forum.budgetOf(as).take(priority, signal);
  const url = forum.url + path;
  const headers = forum.credentialsOf(as);
  const response = await fetch(url, { headers, redirect: "manual", signal });
  if (response.status === 429) {
    await response.body?.cancel();
    await forum.budgetOf(as).pause(retryAfterMsOf(response));
    return findUpload(forum, path, { as, priority, signal });
  }
  const location = response.headers.get("location");
  if (!location) {
    await accepted(response);
    return { isSecure: false, open: () => Promise.resolve(response) };
  }
  await response.body?.cancel();
  const kept = new URL(location, url);
  // Secure uploads exist only in a bucket, and only their addresses there carry a signature.
  return {
    isSecure: kept.search !== "",
    open: async () => accepted(await fetch(kept, { signal })),
  };
}
