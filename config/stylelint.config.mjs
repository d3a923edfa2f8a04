import { fileURLToPath } from "node:url";

export default {
  extends: "stylelint-config-standard-scss",
  rules: {
    // BEM as Discourse writes it, plus highlight.js's own class names.
    "selector-class-pattern": "^((--)?[a-z]+(-[a-z]+)*(__[a-z]+(-[a-z]+)*)?|hljs-[a-z_]+)$",
    // A leading underscore marks a property that is not public.
    "custom-property-pattern": "^_?[a-z]+(--?[a-z0-9]+)*$",
    "declaration-no-important": true,
    "selector-max-id": 0,
    "color-no-hex": true,
    "color-named": "never",
    "value-keyword-case": ["lower", { ignoreKeywords: ["Canvas", "CanvasText", "LinkText"] }],
    // Prettier decides where lines break.
    "scss/operator-no-newline-after": null,
    "scss/dollar-variable-colon-space-after": null,
  },
  overrides: [
    {
      // The sandbox stands in for a forum, so it has to define a forum's colours.
      files: [fileURLToPath(new URL("../sandbox/pages/styles/_variables.scss", import.meta.url))],
      rules: { "color-no-hex": null, "color-named": null },
    },
  ],
};
