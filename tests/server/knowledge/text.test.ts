import fc from "fast-check";
import { expect, test } from "vitest";
import { CHUNK_TOKENS, chunksOf } from "../../../server/knowledge/text/chunks";
import { isSmallTalk } from "../../../server/knowledge/text/conversation";
import { ownWords, plainText } from "../../../server/knowledge/text/markup";
import { termFinder, termsOf } from "../../../server/knowledge/text/words";
import { estimateTokens } from "../../../server/models/tokens";

const pieces = fc.constantFrom("word ", "密码", "。", ". ", "\n\n", "😀", "x".repeat(300), " ");

test("chunks fit the limit, split no character and join to the text", () => {
  const texts = fc.array(pieces, { maxLength: 400, size: "max" }).map((it) => it.join(""));
  fc.assert(
    fc.property(texts, (text) => {
      const chunks = chunksOf(text);
      expect(chunks.join("")).toBe(text);
      expect(Math.max(...chunks.map(estimateTokens))).toBeLessThanOrEqual(CHUNK_TOKENS);
      expect(chunks.map((chunk) => Buffer.from(chunk).toString())).toEqual(chunks);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test("a long Chinese post is cut at its sentences", () => {
  const chunks = chunksOf("这是一个关于如何重置用户密码的句子。".repeat(600));
  expect(chunks.length).toBeGreaterThan(30);
  expect(chunks.filter((chunk) => !chunk.endsWith("。"))).toEqual([]);
});

test.each([
  ['[quote="bob, post:1, topic:2"]\ntheirs\n[/quote]\nmine', "mine"],
  ["a [QUOTE]x [quote]y[/quote] z[/QUOTE] b", "a  b"],
  ['[chat quote="bob;1;2027" channel="x"]\ntheirs\n[/chat]mine', "mine"],
  ["seen<!-- unseen -->\r\ntoo", "seen\ntoo"],
  ["`[quote]` and `<!-- this -->` are code [/quote]", "`[quote]` and `<!-- this -->` are code"],
  ["[quote] never closed", "never closed"],
])("own words of %j", (raw, expected) => {
  expect(ownWords(raw)).toBe(expected);
});

test.each([
  ["See [the **guide**](https://example.com/a_(b)) now", "See the guide now"],
  ["![image|690x388](upload://abc.png) https://example.com/x done", "done"],
  ['<div class="wide">## Hi</div> [details="More"]in[/details] :smile:', "## Hi in"],
  ["```html\n<div>List<String></div>\n```", "<div>List<String></div>"],
])("plain text of %j", (markdown, expected) => {
  expect(plainText(markdown)).toBe(expected);
});

test("terms are stemmed and folded, and stop words are gone", () => {
  expect(termsOf("The Café's ＡＰＩ keys PDFs aren't running in C++ or C#")).toEqual(
    termsOf("cafe api key pdf runs c++ c#"),
  );
  expect(new Set(termsOf("c c++ c#")).size).toBe(3);
});

test("the quick finder agrees with the full split", () => {
  const text = "Happy companies are hoping for possibilities, running C++ and X's 8080 ports";
  const terms = termsOf(text);
  expect(termFinder([...terms, "absent"])(text)).toEqual(new Set(terms));
});

test.each([
  ["Hey team!", true],
  ["hi, how are you?", true],
  ["Perfect, thanks a lot for the help", true],
  ["非常感谢你的帮助", true],
  ["Hi, who is on the team?", false],
  ["Is it any good?", false],
  ["help", false],
  ["Thanks, but the port is closed", false],
])("whether %j is small talk", (text, expected) => {
  expect(isSmallTalk(text)).toBe(expected);
});
