import type { Source } from "../../../protocol/conversation";

const source = (number: number, title: string, excerpt: string, cited: boolean): Source => ({
  number,
  title,
  excerpt,
  cited,
  url: `${location.origin}/t/${number}`,
  username: number % 2 ? "alice" : "bob",
});

export const SOURCES = [
  source(1, "Changing the colours", "Every colour comes from three custom properties.", true),
  source(2, "Moving the button", "The button sits in either bottom corner.", true),
  source(3, "Translating the panel", "Each text can be overridden for each language.", false),
];

export const UNCITED = SOURCES.map((related) => ({ ...related, cited: false }));

export const QUESTION = "How do I restyle the panel?";

export const SHORT_ANSWER =
  "Set **three properties** on any ancestor [1]. The corner is a setting [2].";

export const RICH_ANSWER = `## Restyling

${SHORT_ANSWER}

1. Open your theme's \`common.scss\`.
2. Add the properties, as in [the manual](https://example.com/manual).

\`\`\`css
/* A green assistant */
:root {
  --docent-accent: seagreen;
}
\`\`\`

| Property | Falls back to | Used for |
| --- | --- | --- |
| \`--docent-accent\` | \`--tertiary\` | Button, links and citations |
| \`--docent-surface\` | \`--secondary\` | The panel |

> Dark mode follows by itself.`;

export const QUOTA_SPENT = {
  code: "quota_spent",
  message: "You have used today's questions.",
  retryAt: "2030-01-02T00:00:00Z",
} as const;

export const STREAM_CUT = { code: "stream_cut", message: "The answer was cut off." } as const;

export const PICTURE = {
  name: "dot.svg",
  url: `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 4"><circle cx="2" cy="2" r="1" fill="teal"/></svg>`,
};
