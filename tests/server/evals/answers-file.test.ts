import { expect, test } from "vitest";
import { unmet } from "../../../server/evals/answers/expectations";
import { readQuestions } from "../../../server/evals/answers/questions-file";
import { openDesk } from "./answers-harness";

const read = (content: string | Uint8Array) => readQuestions(openDesk().write("q.csv", content));

test.each([
  ['question,tools,phrases\n"Hi, 2+2?\nThanks",calculate,4|four\nTotal,,4', 2],
  ['\ufeffQuestion;Tools;Phrases\r\n"Hi, 2+2?\r\nThanks";calculate;4 | four\r\n;;\r\n', 2],
  ['Expected tool\t QUESTIONS \texpected_phrases\ncalculate\t"Hi, 2+2?\nThanks"\t"4\nfour"', 2],
  [
    'Our questions, May\n\nquestion, tools, phrases, Notes\n\n"Hi, 2+2?\nThanks", calculate, 4|four, x',
    5,
  ],
  ['sep=;\r;question;tool;phrase;;\r0;"Hi, 2+2?\rThanks";calculate;4|four;;\r', 3],
])("reads %j", async (content, line) => {
  expect(await read(content)).toEqual([
    {
      line,
      question: "Hi, 2+2?\nThanks",
      tools: ["calculate"],
      sources: [],
      phrases: ["4", "four"],
      attachments: [],
    },
  ]);
});

test("a list of one column keeps its commas and quotation marks", async () => {
  expect(await read('question\nHi, what is "SSO"?')).toMatchObject([
    { question: 'Hi, what is "SSO"?', tools: undefined },
  ]);
});

test("an attachment is read from beside the file", async () => {
  const { write } = openDesk();
  write("shot.JPG", "abc");
  const [row] = await readQuestions(write("q.csv", "question,attachment\nWhat?,shot.JPG"));
  expect(row?.attachments).toEqual([{ name: "shot.JPG", url: "data:image/jpeg;base64,YWJj" }]);
});

test.each([
  ["Hello,calculate", 'line 1: a header row must name the column "question"'],
  ["question,phrazes\nHi,x", 'line 1: the column "phrazes" is not'],
  ["question,tool,Tools\nHi", 'line 1: the column "Tools" is there twice'],
  ["question,tools\nHi\nWell, hello,none", 'line 3: "none" has no column'],
  ['question,tools\nHi\n"Hello,none\nMore', "line 3: a quotation mark is not closed"],
  ["question,tools\n\n,calculate", "line 3: the question is missing"],
  [`question\n${"a".repeat(4001)}`, "line 2: "],
  ["question,attachment\nHi,docent.env", "line 2: docent.env is not a PNG"],
  ["question,attachment\nHi,gone.png", "gone.png: no such file"],
  ["question\n", "holds no questions"],
  [Buffer.from("question\nCafé?", "latin1"), "line 2: this is not UTF-8"],
])("refusal %#", async (content, message) => {
  await expect(read(content)).rejects.toThrow(message);
});

test.each([
  ["It is **630**.", "is 630", true],
  ["It is 630.00", "630", true],
  ["It is 409.50", "409.5", true],
  ["Use C++ (new)", "c++ (NEW)", true],
  ["It is 6300", "630", false],
  ["It is 1,630", "630", false],
  ["It is 630.5", "630", false],
  ["It is five [4].", "4", false],
])("%j says %j: %s", (text, phrase, isSaid) => {
  const row = { line: 2, question: "", sources: [], phrases: [phrase], attachments: [] };
  const answer = { text, sources: [], provenance: [], byModel: true, toolCalls: [] };
  expect(unmet(row, { ...answer, status: "done" }, []).length === 0).toBe(isSaid);
});

test.each([
  ["1203", true],
  ["1,203", true],
  ["1.203,00", true],
  ["１２０３.0", true],
  ["https://forum.test/t/a-title/1203", true],
  ["120", false],
])("the source %j is topic 1203: %s", (expected, isSame) => {
  const row = { line: 2, question: "", sources: [expected], phrases: [], attachments: [] };
  const sources = [{ number: 1, title: "120 tips", url: "/t/1203/2", excerpt: "", cited: true }];
  const answer = { text: "", sources, provenance: [], byModel: true, toolCalls: [] };
  expect(unmet(row, { ...answer, status: "done" }, []).length === 0).toBe(isSame);
});
