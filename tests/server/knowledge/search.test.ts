import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ownWords } from "../../../server/knowledge/text/markup";
import { emptyBase, libraryOf, search, startEmbeddings, titles, type Topic } from "./support";

const FORUM: Topic[] = [
  ["Resetting a password", "I am locked out of my account.", "Use the link in the reset email."],
  ["Installing the agent on Linux", "Run the installer script for the agent."],
  ["Installing the agent on Windows", "Double-click the installer for the agent."],
  ["Cleaning windows", "Vinegar leaves glass spotless."],
  ["Refund policy", "We refund any order within thirty days."],
  ["Selling my car", "The car has new tyres."],
  ["账户问题", "如何重置用户密码？请在设置页面点击重置。我的猫也会。"],
  ["アカウント", "パスワードを変更するには、設定画面を開いてください。"],
  ["Kind words", "Thanks, hello and good morning to all. That worked, great! 谢谢 ありがとう"],
];

describe.each(["keywords", "hybrid"])("by %s", (mode) => {
  async function open(topics = FORUM) {
    const variables = mode === "hybrid" ? (await startEmbeddings()).variables : {};
    return libraryOf(topics, await emptyBase(variables));
  }

  test("English, Chinese and Japanese questions find their topics", async () => {
    const library = await open();
    for (const [question, title] of [
      ["how do I reset passwords?", "Resetting a password"],
      ["Hi! I have been trying all day, how can I get a refund for my order?", "Refund policy"],
      ["密码", "账户问题"],
      ["猫", "账户问题"],
      ["请问怎么重置我的密码？", "账户问题"],
      ["パスワードの変更方法は？", "アカウント"],
      ["ﾊﾟｽﾜｰﾄﾞ", "アカウント"],
    ] as const) {
      expect((await titles(library, question))[0], question).toBe(title);
    }
  });

  test("small talk and uncovered subjects find nothing, whatever came before", async () => {
    const library = await open();
    const texts = [
      "hi",
      "Good morning!",
      "thanks, that worked",
      "谢谢",
      "ありがとうございます",
      "👍",
      "",
    ];
    for (const text of [
      ...texts,
      "How do volcanoes form?",
      "Which glass shape suits an old Burgundy wine?",
    ]) {
      expect(await search(library, text), text).toEqual([]);
      expect(await search(library, text, { context: ["refund policy"] }), text).toEqual([]);
    }
  });

  test("a follow-up is searched with its context, and a new subject without", async () => {
    const library = await open();
    const context = ["How do I install the agent on Linux?"];
    expect((await titles(library, "and on Windows?"))[0]).toBe("Cleaning windows");
    expect((await titles(library, "and on Windows?", { context }))[0]).toBe(
      "Installing the agent on Windows",
    );
    expect((await titles(library, "why?", { context }))[0]).toBe("Installing the agent on Linux");
    expect((await titles(library, "What is the refund policy?", { context }))[0]).toBe(
      "Refund policy",
    );
  });

  test("any text is a safe question", async () => {
    const library = await open();
    const syntax = fc.constantFrom(
      '"',
      "*",
      "(",
      "NEAR",
      "AND",
      "NOT",
      "title:",
      "^",
      "\0",
      "\ud800",
      "c++",
      "refund",
      " ",
    );
    const texts = fc
      .array(fc.oneof(syntax, fc.string({ unit: "binary" })))
      .map((it) => it.join(""));
    await fc.assert(
      fc.asyncProperty(texts, async (text) => {
        expect(await search(library, text, { context: [text] })).toBeInstanceOf(Array);
      }),
      { seed: 2, numRuns: 100 },
    );
    expect(await titles(library, 'refund" OR policy:* NOT (')).toContain("Refund policy");
  });

  test("a match deep in a topic brings its question and accepted answer", async () => {
    const chatter = Array.from({ length: 45 }, (_, i) => `Same here, day ${i}.`);
    const accepted = { raw: "Replace the fuser.", accepted: true };
    const library = await open([
      ...FORUM,
      ["Printer trouble", "It jams.", accepted, ...chatter, "I get error E4711."],
    ]);
    expect(await search(library, "E4711")).toMatchObject([
      { text: "I get error E4711.", url: "/t/10/48" },
      { text: "It jams." },
      { text: "Replace the fuser.", accepted: true },
    ]);
  });

  test("a long post gives the part that matched, as it was written", async () => {
    const filler = "Nothing of note is said in this sentence. ".repeat(200);
    const raw = `${filler}\n\nSet [the port](https://example.com/port) to **8080**.\n\n${filler}`;
    const [passage] = await search(await open([...FORUM, ["Manual", raw]]), "port 8080");
    expect(passage?.text).toContain("[the port](https://example.com/port) to **8080**");
    expect(passage?.text.length).toBeLessThan(2000);
    expect(ownWords(raw)).toContain(passage?.text);
  });

  test("quotes and markup are not searched as the post", async () => {
    const reply = '[quote="a"]zebra[/quote]\n> giraffe\n\n[Agreed](https://example.com/okapi)';
    const library = await open([["Animals", "It logs:\n> walrus overflow", reply]]);
    for (const word of ["zebra", "giraffe", "okapi", "quote"])
      expect(await titles(library, word)).toEqual([]);
    for (const word of ["agreed", "walrus"])
      expect(await titles(library, word)).toEqual(["Animals"]);
  });

  test("excluded topics take no place", async () => {
    const library = await open();
    const more = { excludeTopicIds: [2], limit: 1 };
    expect(await titles(library, "installing the agent on Linux", more)).toEqual([
      "Installing the agent on Windows",
    ]);
  });
});

test("everyday words that a small forum lacks do not hide a topic", async () => {
  const library = await libraryOf([["Brewing kombucha at home", "Kombucha needs two weeks."]]);
  expect(await titles(library, "How long does kombucha take?")).toHaveLength(1);
});

test("embeddings find what keywords cannot", async () => {
  const base = await emptyBase((await startEmbeddings()).variables);
  expect(await titles(await libraryOf(FORUM), "automobile")).toEqual([]);
  expect(await titles(await libraryOf(FORUM, base), "automobile")).toEqual(["Selling my car"]);
});

test("boosts settle a tie, but do not override a better match", async () => {
  const reply = "Restart the router.";
  const topics: Topic[] = [
    ["Wifi drops A", "Help", reply],
    ["Wifi drops B", "Help", { raw: reply, accepted: true }],
    ["Wifi drops C", { raw: "Help", tags: ["FAQ"] }, { raw: reply, accepted: true }],
    ["Wifi drops nightly", "Help", reply],
  ];
  const base = await emptyBase();
  await base.settings.update({ knowledge: { boostTags: ["faq"] } });
  const library = await libraryOf([...topics, ...FORUM], base);
  expect((await titles(library, "wifi router")).slice(0, 2)).toEqual([
    "Wifi drops C",
    "Wifi drops B",
  ]);
  expect((await titles(library, "wifi drops nightly"))[0]).toBe("Wifi drops nightly");
});

test("common words are found in a forum too large to score every match", async () => {
  const topics = Array.from({ length: 4000 }, (_, i): Topic => [
    `Note ${i}`,
    i % 2 ? "apple" : "pear",
  ]);
  const library = await libraryOf([...topics, ["Salad", "apple pear"], ["Odd", "quince"]]);
  expect((await titles(library, "apple pear"))[0]).toBe("Salad");
  expect((await titles(library, "apple quince"))[0]).toBe("Odd");
});
