import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Draft } from "../../../server/answers/draft";
import { passesAudit } from "../../../server/answers/guard/audit";
import { splitMarkdown } from "../../../server/answers/split-markdown";

const FORUM = "https://forum.test";
const SOURCE = `${FORUM}/t/12/3`;
const SEEN = "https://docs.test/guide_(v2)";
const PROFILE = "https://blog.test/@jo/post";
const POSTED = { participants: ["alice"] };

function guard(deltas: string[], posted?: typeof POSTED) {
  let streamed = "";
  const draft = new Draft(posted, FORUM, (event) => {
    if (event.type === "text") streamed += event.delta;
  });
  const origin = { kind: "post", postId: 5, topicId: 12, categoryId: 4 } as const;
  draft.evidence.add([
    { title: "Guide", url: SOURCE, text: `Read ${SEEN}. Or ${PROFILE}`, origin },
  ]);
  draft.release();
  for (const delta of deltas) draft.write(delta);
  const finished = draft.finish();
  return { ...finished, streamed };
}

describe("in the panel", () => {
  test.each([
    ["Yes [1], not [2].", "Yes [1], not."],
    ["Both [1, 1] say so", "Both [1][1] say so"],
    ["p is in [0, 1], and the list is [10, 20]", "p is in [0, 1], and the list is [10, 20]"],
    ["Open http://localhost:3000/setup.", "Open `http://localhost:3000/setup`."],
    [`请访问${SOURCE}查看步骤。`, `请访问<${SOURCE}>查看步骤。`],
    [
      "**A** vector<std::string> or <jo@example.com> [1]",
      "**A** vector\\<std::string> or \\<jo@example.com> [1]",
    ],
    [
      "Code:\n\n    get('https://a.test')[3]\n\nNo [3]",
      "Code:\n\n    get('https://a.test')[3]\n\nNo",
    ],
    ["- Item\n\n    More https://a.test [1]", "- Item\n\n    More  [1]"],
    ["Use items[7]", "Use items[7]"],
    [`See ${SOURCE}. Or ${FORUM}/t/x/999.`, `See <${SOURCE}>. Or .`],
    ["[real](/t/guide/12) and [made up](/t/x/999)", "[real](/t/guide/12) and made up"],
    [`[docs](${SEEN}) (${SEEN})`, `[docs](${SEEN}) (<${SEEN}>)`],
    [`[docs](${SEEN}?q=secret)`, "docs"],
    ["[click](javascript:alert(1))", "click"],
    ["[click](//evil.test/t/12)", "click"],
    ["![pixel](https://evil.test/p.png)", "pixel"],
    [`![pixel](${SEEN})`, `[pixel](${SEEN})`],
    ["Run `curl https://example.test [3]` now", "Run `curl https://example.test [3]` now"],
    [
      "```sh\ncurl https://example.test @all [4]\n```\nDone [4]",
      "```sh\ncurl https://example.test @all [4]\n```\nDone",
    ],
    ["Cut short:\n```js\nlet a", "Cut short:\n```js\nlet a\n```"],
    ["密码在这里[1]。见 https://evil.test/x。好", "密码在这里[1]。见 。好"],
  ])("%j", (written, shown) => {
    expect(guard([written]).text).toBe(shown);
    expect(guard([...written]).text).toBe(shown);
  });

  test.each([
    ["> ```\n> a [7]\n\nSee [it](https://evil.test) [1]", "> ```\n> a [7]\n\nSee it [1]"],
    ["- ~~~\n  a [7]\n\n  b [7]\n[it](https://evil.test)", "- ~~~\n  a [7]\n\n  b [7]\nit"],
    ["1. Run\n   ```\n   a [7]\n2. [it](https://evil.test)", "1. Run\n   ```\n   a [7]\n2. it"],
    ["```\n> ```\n[7]\n```\n[it](https://evil.test)", "```\n> ```\n[7]\n```\nit"],
    ["```\n    ```\n[7]\n```\n[it](https://evil.test)", "```\n    ```\n[7]\n```\nit"],
    [
      "- A\n    - B\n\t\t```\n\t\t[7]\n\t\t```\nC [7]",
      "- A\n    - B\n\t\t```\n\t\t[7]\n\t\t```\nC",
    ],
    ["So\n    ~~~\n[it](https://evil.test)", "So\n    ~~~\nit"],
  ])("a code block ends where the reader sees it end, even as it streams: %j", (written, shown) => {
    expect(guard([written]).streamed).toBe(shown);
    expect(guard([...written]).streamed).toBe(shown);
  });

  test("whitespace-only deltas are kept", () => {
    expect(guard(["reset", " ", "password", "\n\n", "now"]).text).toBe("reset password\n\nnow");
  });

  test("a source is marked as cited only when the text cites it", () => {
    expect(guard(["Yes [1]"]).sources).toMatchObject([{ cited: true }]);
    expect(guard(["Yes `[1]`"]).sources).toMatchObject([{ cited: false }]);
  });
});

describe("in a post", () => {
  test.each([
    ["Yes [1].", `Yes [[1]](<${SOURCE}>).`],
    ["@all @moderators `@here`", "@\u2060all @\u2060moderators `@here`"],
    ["Thanks alice. As alice said, malice aside", "Thanks @alice. As alice said, malice aside"],
    ['<img src="//evil.test/x">', '\\<img src="/\\/evil\\.test/x">'],
    ["Mail help@example.com if $a<b$", "Mail help@example\\.com if $a<b$"],
    [`**See** ${PROFILE} or 例子.com`, `**See** <${PROFILE}> or 例子\\.com`],
    ["[img]evil.com/x[/img]", "\\[img]evil\\.com/x\\[/img]"],
  ])("%j", (written, shown) => {
    expect(guard([written], POSTED).text).toBe(shown);
    expect(guard([...written], POSTED).text).toBe(shown);
  });
});

const pieces = fc.array(
  fc.constantFrom(
    ...["[", "]", "(", ")", "!", "`", "```", "~~~", "<", ">", "\\", ":", "@", "-", "*", "&#64;"],
    ...[" ", " ", "\n", "\n\n", "    ", "> ", "1", "[1]", "word", "all", "alice", "好", "。"],
    ...["ht", "tps", "://evil.test", "mail", "to", "[7]", ".", ","],
    ...["https://evil.test/x", "evil.com", "//evil.test", "javascript:x", "<img src=x>", SOURCE],
  ),
  { maxLength: 24 },
);

test("no text, however it is cut into deltas, ends up with an unseen link, a picture or a mention", () => {
  fc.assert(
    fc.property(pieces, fc.boolean(), (deltas, isPosted) => {
      const posted = isPosted ? POSTED : undefined;
      const { text } = guard(deltas, posted);
      const policy = {
        posted,
        allowsLink: (address: string) => address === SOURCE,
        allowsImage: () => false,
        hasSource: () => false,
        cite: () => "",
      };
      expect(passesAudit(text, policy), text).toBe(true);
      expect(guard([deltas.join("")], posted).text).toBe(text);
    }),
    { seed: 20270101, numRuns: 1000 },
  );
});

test("the guard lets prose through unchanged, and holds back no more than its last word", () => {
  const words = fc.array(fc.stringMatching(/^[a-z好é,!?*()]{1,12}[ 。\n]$/u), { maxLength: 30 });
  fc.assert(
    fc.property(words, fc.integer({ min: 1, max: 9 }), (list, size) => {
      const text = `So ${list.map((word) => `a${word}`).join("")}`;
      let streamed = "";
      const draft = new Draft(undefined, FORUM, (event) => (streamed += event.delta));
      draft.release();
      for (let at = 0; at < text.length; at += size) draft.write(text.slice(at, at + size));
      expect(streamed).toBe(text.replace(/ $/, ""));
    }),
    { seed: 8, numRuns: 300 },
  );
});

test("a plain word is shown at once in the panel, unless an address could grow from it", () => {
  const shown = [];
  const draft = new Draft(undefined, FORUM, (event) => shown.push(event.delta));
  draft.release();
  for (const delta of ["请", "访问", " see", "htt", "ps://evil.test", " now"]) draft.write(delta);
  expect(shown).toEqual(["请", "访问", " see"]);
  expect(draft.finish().text).toBe("请访问 see now");
});

test("split parts stay within the limit and lose no word", () => {
  const words = fc.array(
    fc.constantFrom("word ", "句子。", "\n", "\n\n", "\n```\n", "😀", "x".repeat(150)),
    {
      maxLength: 120,
    },
  );
  const essence = (text: string) => text.replace(/[\s`]/g, "");
  fc.assert(
    fc.property(words, (list) => {
      const parts = splitMarkdown(list.join(""), 120);
      expect(parts.filter((part) => part.length > 120 || !part.isWellFormed())).toEqual([]);
      expect(essence(parts.join(""))).toBe(essence(list.join("")));
    }),
    { seed: 7, numRuns: 300 },
  );
});
