import { globSync } from "tinyglobby";
import { build } from "esbuild";
import { basename } from "node:path";

/** Bundles entry points for Node. Each `*.worker.ts` of the server lands beside them. */
export async function bundleForNode(entryPoints, outdir) {
  const workers = globSync("server/**/*.worker.ts").map((file) => [basename(file, ".ts"), file]);
  await build({
    entryPoints: { ...entryPoints, ...Object.fromEntries(workers) },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    packages: "external",
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
  });
}

export default function buildNode() {
  return bundleForNode({ main: "bin/main.ts", index: "server/index.ts" }, "dist/node");
}
