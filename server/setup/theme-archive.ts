import { zipSync } from "fflate";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { parseDocument } from "yaml";
import { packagePath } from "../package-root";

export interface ThemeOptions {
  /** Becomes the default of the theme setting `server_url`. */
  serverUrl?: string;
}

/** The theme component, as the zip that Discourse installs. */
export function themeArchive({ serverUrl }: ThemeOptions = {}): Uint8Array {
  const folder = packagePath("dist", "theme");
  const files: Record<string, Uint8Array> = {};
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) files[relative(folder, path).replaceAll(sep, "/")] = readFileSync(path);
  }
  if (serverUrl) {
    const settings = parseDocument(readFileSync(join(folder, "settings.yml"), "utf8"));
    settings.setIn(["server_url", "default"], serverUrl);
    files["settings.yml"] = Buffer.from(settings.toString());
  }
  return zipSync(files);
}
