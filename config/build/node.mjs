import { build } from "esbuild";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { globSync } from "tinyglobby";

/** Node reads these as hundreds of files, in each thread, which would double the time to start. */
const INLINED = ["hono", "kysely", "openai", "yaml", "zod"];

const leaveOtherPackages = {
  name: "leave-other-packages",
  setup(builder) {
    builder.onResolve({ filter: /^[^.]/ }, ({ path, kind }) => {
      const isInlined = kind === "entry-point" || INLINED.includes(path.split("/")[0]);
      return isInlined ? undefined : { path, external: true };
    });
  },
};

/** Bundles entry points for Node. Each `*.worker.ts` of the server lands beside them. */
export async function bundleForNode(entryPoints, outdir) {
  const workers = globSync("server/**/*.worker.ts").map((file) => [basename(file, ".ts"), file]);
  await build({
    entryPoints: { ...entryPoints, ...Object.fromEntries(workers) },
    outdir,
    outExtension: { ".js": ".mjs" },
    bundle: true,
    splitting: true,
    plugins: [leaveOtherPackages],
    // Its build for Node is CommonJS, which cannot be inlined into a module.
    alias: { yaml: "./node_modules/yaml/browser/index.js" },
    minifyWhitespace: true,
    lineLimit: 200,
    platform: "node",
    format: "esm",
    target: "node20",
    logLevel: "warning",
  });
}

export default async function buildNode() {
  rmSync("dist/node", { recursive: true, force: true });
  await bundleForNode({ main: "bin/main.ts", index: "server/index.ts" }, "dist/node");
  const licences = INLINED.map(
    (name) => `# ${name}\n\n${readFileSync(`node_modules/${name}/LICENSE`, "utf8")}`,
  );
  writeFileSync("dist/node/LICENSES.txt", licences.join("\n"));
}
