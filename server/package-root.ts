import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const load = createRequire(import.meta.url);
// Resolved by name, because this file's depth differs between the source and the bundle.
const manifestPath = load.resolve("discourse-docent/package.json");

export const MANIFEST = load(manifestPath) as { version: string; description: string };

export function packagePath(...segments: string[]): string {
  return join(dirname(manifestPath), ...segments);
}
