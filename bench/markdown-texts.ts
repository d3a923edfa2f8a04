/** A token is taken as four characters, and each arrives in an update of its own. */
export const CHARACTERS_PER_TOKEN = 4;

const WORDS = `forum member answer topic category setting restart backup the a of to and in that
  with because before after upgrade plugin theme search index permission email`.split(/\s+/);

/** Answers of each shape, the same on every run. */
export function sampleAnswers(tokens: number): Record<string, string> {
  let seed = 1;
  const pick = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
  const times = (count: number, part: (index: number) => string): string[] =>
    Array.from({ length: count }, (_, index) => part(index));
  const words = (count: number): string =>
    times(count, () => WORDS[pick(WORDS.length)] ?? "").join(" ");

  const sentence = (): string =>
    [
      `${words(12)}.`,
      `${words(5)} **${words(2)}** ${words(6)}.`,
      `${words(4)} \`${words(1)}\` ${words(7)}.`,
      `${words(6)} [${words(2)}](https://example.com/${words(1)}) ${words(3)}.`,
    ][pick(4)] ?? "";
  const item = (): string => `- ${sentence()}\n`;
  const row = (): string => `| ${words(1)} | **${words(2)}** | ${words(3 + pick(5))} |\n`;
  const line = (): string => `const ${words(1)}${pick(99)} = lookUp("${words(1 + pick(4))}");\n`;
  const header = "| Name | Kind | Notes |\n| --- | --- | --- |\n";
  const section = (): string =>
    [
      `## ${words(4)}\n`,
      `${times(4, sentence).join(" ")}\n`,
      times(4, item).join(""),
      `${times(3, sentence).join(" ")}\n`,
      pick(2) ? `\`\`\`js\n${times(6, line).join("")}\`\`\`\n` : header + times(4, row).join(""),
      "",
    ].join("\n");

  const fill = (start: string, part: () => string): string => {
    const length = tokens * CHARACTERS_PER_TOKEN;
    let text = start;
    while (text.length < length) text += part();
    return text.slice(0, length);
  };
  return {
    mixed: fill("", section),
    list: fill("", item),
    table: fill(header, row),
    code: fill("```js\n", line),
    paragraph: fill("", () => `${sentence()} `),
    quotation: fill("", () => `> ${times(3, sentence).join(" ")}\n>\n`),
    "list item": fill("1. Steps\n", () => `   ${item()}`),
  };
}
