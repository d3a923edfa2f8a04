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

/** Follows the forum's redirect to wherever it keeps the file, and leaves the key behind. */
export async function openUpload(
  forum: ForumClient,
  path: string,
  { as, priority, signal }: Call,
): Promise<Response> {
  await forum.budgetOf(as).take(priority, signal);
  const url = forum.url + path;
  let response = await fetch(url, { headers: forum.credentialsOf(as), redirect: "manual", signal });
  if (response.status === 429) {
    await response.body?.cancel();
    forum.budgetOf(as).pause(retryAfterMsOf(response));
    return openUpload(forum, path, { as, priority, signal });
  }
  const location = response.headers.get("location");
  if (location) {
    await response.body?.cancel();
    response = await fetch(new URL(location, url), { signal });
  }
  if (response.ok) return response;
  await response.body?.cancel();
  throw new ForumError(
    `The forum answered HTTP ${response.status} for that file.`,
    response.status,
  );
}
