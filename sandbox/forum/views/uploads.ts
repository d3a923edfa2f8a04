import type { Upload } from "../records";
import type { View } from "./users";

export function uploadView(upload: Upload): View {
  return {
    id: upload.id,
    url: upload.url,
    original_filename: upload.filename,
    filesize: upload.bytes.length,
    short_url: `upload://${upload.shortName}`,
    short_path: `/uploads/short-url/${upload.shortName}`,
  };
}
