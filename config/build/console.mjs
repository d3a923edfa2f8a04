import { buildEmberApp } from "./ember.mjs";

export default function buildConsole() {
  // Relative addresses, as the server may sit below a path of its own.
  return buildEmberApp({ folder: "console", outDir: "dist/console", base: "./" });
}
