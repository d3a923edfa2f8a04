#!/usr/bin/env node
import { existsSync } from "node:fs";

// Only a checkout has config/; an installed package is already built.
const prepare = new URL("../config/prepare.mjs", import.meta.url);
if (existsSync(prepare)) {
  const { prepareFor } = await import(prepare.href);
  await prepareFor(process.argv[2]);
} else if (!existsSync(new URL("../dist/node/main.mjs", import.meta.url))) {
  console.error("This package was not built. Make it again with: npm run build && npm pack");
  process.exit(1);
}
await import("../dist/node/main.mjs");
