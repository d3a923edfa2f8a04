#!/usr/bin/env node
import { existsSync } from "node:fs";

// Only a checkout has config/; an installed package is already built.
const prepare = new URL("../config/prepare.mjs", import.meta.url);
if (existsSync(prepare)) {
  const { prepareFor } = await import(prepare.href);
  await prepareFor(process.argv[2]);
}
await import("../dist/node/main.mjs");
