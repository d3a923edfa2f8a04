import js from "@eslint/js";
import ember from "eslint-plugin-ember/recommended";
import globals from "globals";
import ts from "typescript-eslint";

// A server folder may import only those after it.
const serverLayers = [
  "cli",
  "admin",
  "setup",
  "evals",
  "http",
  "replies",
  "panel",
  "answers",
  "tools",
  "agent",
  "knowledge",
  "models",
  "access",
  "discourse",
  "settings",
  "store",
];

function forbid(files, folders, more = []) {
  const regex = `^(\\.\\./)+(${folders.join("|")})(/|$)`;
  const patterns = [{ regex, message: "Imports run one way; see docs/architecture.md." }, ...more];
  return { files, rules: { "no-restricted-imports": ["error", { patterns }] } };
}

const forum = { regex: "^discourse(/|-i18n)", message: "Only theme/ may import from Discourse." };
const outsideServer = ["addon", "theme", "console", "sandbox"];

export default ts.config(
  { ignores: ["dist", "declarations", "tmp", "data"] },
  { linterOptions: { reportUnusedDisableDirectives: "error" } },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.cjs"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  {
    files: ["**/*.gts"],
    extends: [ember.configs.base, ember.configs.gts],
    languageOptions: { parser: ember.parser },
  },
  { files: ["bench/**"], rules: { "ember/no-test-support-import": "off" } },
  {
    files: ["{bin,bench,protocol,server}/**/*.ts", "sandbox/{*,forum/**/*}.ts"],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  {
    files: ["**/*.{ts,gts}"],
    ignores: ["tests/**"],
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
  {
    rules: { "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true }] },
  },
  {
    files: ["server/**"],
    rules: {
      "no-restricted-properties": [
        "error",
        { object: "AbortSignal", property: "timeout", message: "Use deadlineIn." },
      ],
    },
  },
  forbid(["protocol/**"], ["server", ...outsideServer], [forum]),
  forbid(["addon/**"], ["server", "theme", "console", "sandbox"], [forum]),
  forbid(["theme/**"], ["server", "console", "sandbox"]),
  forbid(["console/**"], ["server", "theme", "sandbox"], [forum]),
  forbid(["server/*.ts"], outsideServer),
  serverLayers.map((layer, index) =>
    forbid([`server/${layer}/**`], [...serverLayers.slice(0, index), ...outsideServer]),
  ),
);
