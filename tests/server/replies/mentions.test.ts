import fc from "fast-check";
import { expect, test } from "vitest";
import { commandIn } from "../../../server/replies/commands";
import { mentions } from "../../../server/replies/intake/mentions";

test.each([
  "please @Bot, help",
  "@bot",
  "(@bot) and @bot.",
  "请问@bot怎么办",
  "**@bot** now",
  "> @bot summarise\n@bot again please",
  '[quote="a, post:1, topic:2"]\n@bot old\n[/quote]\n@bot new',
  "[quote] left open, @bot",
])("%j mentions it", (raw) => expect(mentions(raw, "bot")).toBe(true));

test.each([
  "> @bot summarise\nThanks",
  '[quote="a, post:1, topic:2"]\n@bot summarise\n[/quote]\nThanks',
  "[quote]\n[quote]\ninner\n[/quote]\n@bot still quoted\n[/quote]",
  '[chat quote="a;1;2027" channel="x"]\n@bot summarise\n[/chat]\nThanks',
  "`@bot`",
  "```\n@bot\n```",
  "text\n\n    @bot",
  "<code>@bot</code>",
  "- > @bot in a quote in a list",
  "@bot-dev @bot_2 @botany @bot.example",
  "me@bot.example",
  "https://social.test/@bot and [@bot](https://social.test)",
])("%j does not", (raw) => expect(mentions(raw, "bot")).toBe(false));

test("whatever is put in a code block or a quote never mentions it", () => {
  const text = fc
    .array(fc.constantFrom("@bot", " ", "\n", "`", "[quote]", "<code>", "*", "word"))
    .map((it) => it.join(""));
  fc.assert(
    fc.property(text, (inner) => {
      expect(mentions(`~~~\n${inner}\n~~~`, "bot")).toBe(false);
      expect(mentions(inner.replace(/^/gm, "> "), "bot")).toBe(false);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test.each([
  ["@bot Mute!", "mute"],
  ["please stop the bot replying", "mute"],
  ["@bot opt-out", "opt_out"],
  ["@bot 转人工。", "hand_over"],
  ["@bot ミュート解除", "unmute"],
  ["@bot how do I mute a topic?", undefined],
  ["@bot", undefined],
])("%j is the command %s", (text, command) => expect(commandIn(text, "bot")).toBe(command));

const markup = fc
  .array(
    fc.oneof(
      fc.constantFrom("[quote]", "[/quote]", "<code>", "</pre>", "`", "> ", "[", "](", ")", "\n"),
      fc.constantFrom("@", "@bots", "me@bot.example", " ", "mute", "好"),
      fc.string({ unit: "binary", maxLength: 3 }),
    ),
    { maxLength: 30 },
  )
  .map((it) => it.join(""));

test("no markup makes a mention of its own, or hides one in a paragraph before it", () => {
  fc.assert(
    fc.property(markup, (text) => {
      expect(mentions(text, "bot")).toBe(false);
      expect(mentions(`Hello @bot\n\n${text}`, "bot")).toBe(true);
    }),
    { seed: 4, numRuns: 1000 },
  );
});

test("any username is mentioned by its own name, and by no longer or look-alike one", () => {
  const names = fc.stringMatching(/^[a-z\d]{1,5}([._-][a-z\d好é]{1,4}){1,2}$/u);
  fc.assert(
    fc.property(names, fc.constantFrom("s", "_2", "-dev", ".old"), (name, more) => {
      expect(mentions(`Ask @${name.toUpperCase()}.`, name)).toBe(true);
      expect(mentions(`Ask @${name}${more}.`, name)).toBe(false);
      expect(mentions(`Ask @${name.replace(/[._-]/, "x")}.`, name)).toBe(false);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test("a command survives punctuation, and no further word", () => {
  const marks = fc.string({ unit: fc.constantFrom(..." !?.,。！*\n"), maxLength: 6 });
  fc.assert(
    fc.property(marks, marks, fc.stringMatching(/^[x-z\d]{1,8}$/), (before, after, word) => {
      expect(commandIn(`@bot ${before}Mute${after}`, "bot")).toBe("mute");
      expect(commandIn(`@bot ${before}Mute${after} ${word}`, "bot")).toBeUndefined();
    }),
    { seed: 6, numRuns: 200 },
  );
});
