// What every browser build shares: Babel for .gts, locale files as modules, and Vite for apps.
import { buildMacros } from "@embroider/macros/babel";
import { ember, extensions } from "@embroider/vite";
import { babel } from "@rollup/plugin-babel";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { parse } from "yaml";

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** Lets source import a `.yml` file as its parsed value. */
export function yamlModules() {
  return {
    name: "yaml-modules",
    transform(text, id) {
      if (!id.endsWith(".yml")) return null;
      return {
        code: `export default ${JSON.stringify(parse(text))};`,
        map: null,
        moduleType: "js",
      };
    },
  };
}

/** Strips types, then runs the given Babel plugins. */
export function typescriptAnd(...plugins) {
  const typescript = { allExtensions: true, allowDeclareFields: true, onlyRemoveTypeImports: true };
  return babel({
    babelHelpers: "bundled",
    configFile: false,
    babelrc: false,
    compact: false,
    extensions,
    // Of the installed packages, only Ember's have templates, decorators or macros.
    exclude: /node_modules\/(?!@?ember|@embroider|@glimmer)/,
    plugins: [["@babel/plugin-transform-typescript", typescript], ...plugins],
  });
}

const isKept = (node) => node.type !== "TextNode" || node.chars !== "";

/** In what a forum page loads, a line break counts as a space only after text. */
const dropIndentation = ({ filename }) => ({
  name: "drop-indentation",
  visitor: !/^(addon|theme)\b/.test(relative(fromRoot(""), filename))
    ? {}
    : {
        TextNode(node, { parent }) {
          const siblings = parent.node.children ?? parent.node.body ?? [];
          const index = siblings.indexOf(node);
          const followsText = siblings[index - 1]?.type === "MustacheStatement";
          const endsElement = parent.node.type === "ElementNode" && index === siblings.length - 1;
          if (index >= 0 && /^\s*\n\s*$/.test(node.chars) && (!followsText || endsElement))
            node.chars = "";
          node.chars = node.chars.replaceAll(/\s*\n\s*/g, " ");
        },
        ElementNode: { exit: (node) => void (node.children = node.children.filter(isKept)) },
        Block: { exit: (node) => void (node.body = node.body.filter(isKept)) },
      },
});

/** For code that the consumer's own Ember will compile. */
export const templatesAsSource = [
  "babel-plugin-ember-template-compilation",
  { targetFormat: "hbs", transforms: [dropIndentation] },
];

export const decorators = [
  "module:decorator-transforms",
  { runtime: { import: "decorator-transforms/runtime-esm" } },
];

/**
 * Builds an Ember app whose `index.html` is in `folder`. Paths are relative to the project.
 * Rendering tests need the development mode.
 */
export async function buildEmberApp({ folder, outDir, base = "/", mode = "production" }) {
  process.env.NODE_ENV = mode;
  const macros = buildMacros();
  const templates = [
    "babel-plugin-ember-template-compilation",
    { transforms: [...macros.templateMacros, dropIndentation] },
  ];
  await build({
    configFile: false,
    logLevel: "warn",
    root: fromRoot(folder),
    base,
    mode,
    plugins: [yamlModules(), ember(), typescriptAnd(templates, decorators, ...macros.babelMacros)],
    build: {
      outDir: fromRoot(outDir),
      emptyOutDir: true,
      minify: mode === "production" && "oxc",
      chunkSizeWarningLimit: Infinity,
      reportCompressedSize: false,
      rolldownOptions: {
        input: fromRoot(`${folder}/index.html`),
        checks: { pluginTimings: false },
      },
    },
  });
}
