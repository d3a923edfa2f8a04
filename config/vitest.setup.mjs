import { globSync } from "tinyglobby";
import { bundleForNode } from "./build/node.mjs";

// Worker threads cannot load TypeScript, so even a single suite needs them built.
export default async function setup() {
  if (globSync("server/**/*.worker.ts").length > 0) await bundleForNode({}, "dist/node");
}
