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
