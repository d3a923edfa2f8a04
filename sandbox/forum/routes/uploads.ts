import { createHash } from "node:crypto";
import { extname } from "node:path";
import { getMimeType } from "hono/utils/mime";
import { found, invalid, notFound } from "../errors";
import type { Forum } from "../forum";
import { createRoutes, signedIn, type Routes } from "../http/context";
import type { Upload } from "../records";
import { uploadView } from "../views/uploads";

const DIGITS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

function base62(number: bigint): string {
  return number === 0n ? "" : base62(number / 62n) + DIGITS.charAt(Number(number % 62n));
}

/** The same bytes are stored once. */
function store(forum: Forum, filename: string, bytes: Uint8Array<ArrayBuffer>): Upload {
  const sha1 = createHash("sha1").update(bytes).digest("hex");
  const extension = extname(filename).toLowerCase();
  const url = `/uploads/default/original/1X/${sha1}${extension}`;
  const upload = [...forum.uploads.values()].find((stored) => stored.url === url) ?? {
    id: forum.nextId("upload"),
    userIds: new Set<number>(),
    filename,
    url,
    shortName: base62(BigInt(`0x${sha1}`)) + extension,
    bytes,
  };
  forum.uploads.set(upload.id, upload);
  return upload;
}

export function uploadRoutes(forum: Forum): Routes {
  const routes = createRoutes();
  const { settings } = forum;

  routes.post("/uploads", async (c) => {
    const user = signedIn(c);
    const { file } = c.var.params.values;
    if (!(file instanceof File)) throw invalid("Choose a file to upload.");
    const forStaff = c.var.guardian.staff ? settings.authorized_extensions_for_staff : "";
    const allowed = `${settings.authorized_extensions}|${forStaff}`.split("|").filter(Boolean);
    if (!allowed.includes("*") && !allowed.includes(extname(file.name).slice(1).toLowerCase())) {
      throw invalid(`Only these kinds of file can be uploaded: ${allowed.join(", ")}.`);
    }
    const upload = store(forum, file.name, new Uint8Array(await file.arrayBuffer()));
    upload.userIds.add(user.id);
    return c.json(uploadView(upload));
  });

  // Drafts matter only for keeping uploads, and the sandbox deletes none.
  routes.post("/drafts", (c) => {
    signedIn(c);
    return c.json({ success: "OK", draft_sequence: 0 });
  });

  routes.get("/uploads/*", (c) => {
    const { path } = c.var.call;
    const short = path.startsWith("/uploads/short-url/");
    if (short && settings.prevent_anons_from_downloading_files && !c.var.guardian.user) {
      throw notFound();
    }
    const { bytes, url } = found(
      [...forum.uploads.values()].find(
        (it) => path === it.url || path.endsWith(`/${it.shortName}`),
      ),
    );
    return c.body(bytes, 200, {
      "Content-Type": getMimeType(url) ?? "application/octet-stream",
      "Content-Security-Policy": "sandbox",
    });
  });

  return routes;
}
