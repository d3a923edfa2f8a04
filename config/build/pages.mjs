import { buildEmberApp } from "./ember.mjs";

export default function buildPages() {
  return buildEmberApp({ folder: "sandbox/pages", outDir: "dist/pages" });
}
