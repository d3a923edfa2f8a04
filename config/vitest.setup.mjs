import { bundleForNode } from "./build/node.mjs";

// Worker threads cannot load TypeScript, so even a single suite needs them built.
export default async function setup() {
  await bundleForNode({}, "dist/node");
}
