// Builds the v2 addon into dist/addon, and its types into declarations/.
import { templateTag } from "@embroider/vite";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { isAbsolute } from "node:path";
import { rollup } from "rollup";
import { compile } from "sass";
import { globSync } from "tinyglobby";
import { decorators, fromRoot, templatesAsSource, typescriptAnd, yamlModules } from "./ember.mjs";

async function buildModules() {
  const entries = globSync(["index.ts", "components/*.gts", "test-support/index.ts"], {
    cwd: fromRoot("addon"),
  });
  const graph = await rollup({
    input: Object.fromEntries(
      entries.map((file) => [file.replace(/\.g?ts$/, ""), fromRoot(`addon/${file}`)]),
    ),
    external: (id) => !/^[.\0]/.test(id) && !isAbsolute(id),
    plugins: [
      nodeResolve({ extensions: [".ts"] }),
      yamlModules(),
      templateTag(),
      typescriptAnd(templatesAsSource, decorators),
    ],
  });
  await graph.write({
    dir: fromRoot("dist/addon"),
    chunkFileNames: "chunks/[name]-[hash].js",
    hoistTransitiveImports: false,
  });
}

function buildDeclarations() {
  const compiler = fromRoot("node_modules/@glint/ember-tsc/bin/ember-tsc.js");
  const project = fromRoot("config/build/tsconfig.addon.json");
  execFileSync(process.execPath, [compiler, "--project", project], { stdio: "inherit" });
  // A consumer's compiler finds `x.d.ts` under the name `x` only.
  for (const file of globSync("**/*.d.ts", { cwd: fromRoot("declarations"), absolute: true })) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(/\.gts(["'])/g, "$1"));
  }
}

export default async function buildAddon() {
  for (const folder of ["dist/addon", "declarations"]) {
    rmSync(fromRoot(folder), { recursive: true, force: true });
  }
  await buildModules();
  writeFileSync(fromRoot("dist/addon/styles.css"), compile(fromRoot("assets/docent.scss")).css);
  buildDeclarations();
}
