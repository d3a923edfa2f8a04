// Builds the files of the theme component into dist/theme. Templates are left as source, because
// only the forum's own Ember can compile them into a form that it runs.
import { templateTag } from "@embroider/vite";
import { nodeResolve } from "@rollup/plugin-node-resolve";
import { build as bundle } from "esbuild";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { rollup } from "rollup";
import { compile } from "sass";
import { compactTracked, trackFieldsModule } from "./compact-tracked.mjs";
import { fromRoot, templatesAsSource, typescriptAnd } from "./ember.mjs";

const read = (path) => readFileSync(fromRoot(path), "utf8");

function write(path, content) {
  const target = fromRoot(`dist/theme/${path}`);
  mkdirSync(dirname(target), { recursive: true });
  writeFileSync(target, content);
}

/** What Discourse provides from 3.5 on. One import that it lacks would stop the whole theme. */
const provided = new Set([
  "@ember/component",
  "@ember/component/template-only",
  "@ember/helper",
  "@ember/modifier",
  "@ember/template-compilation",
  "@glimmer/component",
  "@glimmer/tracking",
  "ember-modifier",
  ...Array.from(read("theme/discourse.d.ts").matchAll(/declare module "(.+)"/g), ([, id]) => id),
]);

const withoutTestWaiters = {
  name: "without-test-waiters",
  resolveId: (id) => (id === "@ember/test-waiters" ? "\0waiters" : null),
  load: (id) => (id === "\0waiters" ? "export const waitForPromise = (promise) => promise;" : null),
};

async function buildInitializer() {
  const graph = await rollup({
    input: fromRoot("theme/initializer.ts"),
    external: (id) => provided.has(id),
    onwarn(warning) {
      if (warning.code !== "UNUSED_EXTERNAL_IMPORT") throw new Error(warning.message);
    },
    plugins: [
      withoutTestWaiters,
      trackFieldsModule,
      nodeResolve({
        extensions: [".ts", ".js"],
        resolveOnly: () => false,
      }),
      templateTag(),
      typescriptAnd(templatesAsSource, compactTracked),
    ],
  });
  const { output } = await graph.generate({ format: "es" });
  write("javascripts/discourse/api-initializers/docent.js", output[0].code);
}

export default async function buildTheme() {
  rmSync(fromRoot("dist/theme"), { recursive: true, force: true });
  const { version } = JSON.parse(read("package.json"));
  const about = { ...JSON.parse(read("theme/about.json")), theme_version: version };
  write("about.json", JSON.stringify(about, null, 2));
  write("settings.yml", read("theme/settings.yml"));

  for (const file of readdirSync(fromRoot("locales"))) {
    if (file.startsWith("client.")) write(`locales/${file.slice(7)}`, read(`locales/${file}`));
  }

  const styles = compile(fromRoot("assets/docent.scss"), { charset: false }).css;
  write("common/common.scss", `${styles}\n\n${read("theme/common/common.scss")}`);

  await buildInitializer();
  await bundle({
    entryPoints: [fromRoot("addon/deferred.ts")],
    outfile: fromRoot(`dist/theme/${about.assets.deferred}`),
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    logLevel: "warning",
  });
}
