import { createRequire } from "node:module";
import { dirname, join } from "node:path";

// Resolved by name, because this file's depth differs between the source and the bundle.
const root = dirname(createRequire(import.meta.url).resolve("discourse-docent/package.json"));

export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}
