import { buildMacros } from "@embroider/macros/babel";
import { ember, extensions } from "@embroider/vite";
import { babel } from "@rollup/plugin-babel";

const macros = buildMacros();
const plugins = [
  ["@babel/plugin-transform-typescript", { allExtensions: true, onlyRemoveTypeImports: true }],
  ["babel-plugin-ember-template-compilation", { transforms: macros.templateMacros }],
  ["module:decorator-transforms", { runtime: { import: "decorator-transforms/runtime-esm" } }],
  ...macros.babelMacros,
];

export default {
  plugins: [ember(), babel({ babelHelpers: "bundled", compact: false, extensions, plugins })],
};
