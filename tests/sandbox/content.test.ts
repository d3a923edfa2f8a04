import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { addCorpus } from "../../sandbox/content/corpus";
import { addManual, sectionsOf } from "../../sandbox/content/manual";
import { Forum, Guardian } from "../../sandbox/forum";
import { seed } from "../../sandbox/forum/seed";

function newForum() {
  const forum = new Forum();
  seed(forum);
  return forum;
}

test("a page splits at its headings, but not at those in code", () => {
  const page =
    "# Page\r\n\r\nOne\r\nline.\r\n\r\n## The `next` part\r\n\r\n```sh\r\n## a\r\nb\r\n```\r\n\r\n### Detail\r\n";
  expect(sectionsOf("a.md", page)).toEqual([
    { file: "a.md", anchor: "", title: "Page", text: "One line." },
    {
      file: "a.md",
      anchor: "the-next-part",
      title: "Page: The next part",
      text: "```sh\n## a\nb\n```\n\n### Detail",
    },
  ]);
});

test("the manual's links lead to topics that exist", async () => {
  const forum = newForum();
  await addManual(forum, forum.userNamed("admin"));
  const text = [...forum.posts.values()].map(({ raw }) => raw).join("\n");
  const linked = [...text.matchAll(/\]\(\/t\/(\d+)\)/g)].map(([, id]) => Number(id));
  expect(linked.length).toBeGreaterThan(0);
  expect(linked.filter((id) => !forum.topics.has(id))).toEqual([]);
  expect(text).not.toMatch(/\]\((?!https?:)[^)]*\.md/);
});

test("a corpus keeps its topic ids and post numbers, in whatever order it comes", async () => {
  const folder = await mkdtemp(join(tmpdir(), "corpus-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const topic = { topic_id: 70, title: "Pricing", category: "Staff", username: "user1" };
  const posts = [
    { ...topic, id: 9, post_number: 4, raw: "An answer", accepted: true, created_at: "soon" },
    { ...topic, id: 5, post_number: 1, raw: "A question", created_at: "2009-10-09T00:00:00Z" },
  ];
  await writeFile(
    join(folder, "posts.jsonl"),
    posts.map((post) => JSON.stringify(post)).join("\n"),
  );

  const forum = newForum();
  await addCorpus(forum, join(folder, "posts.jsonl"));
  const loaded = forum.topics.get(70);
  expect(loaded.posts).toMatchObject([
    { number: 1, raw: "A question", createdAt: "2009-10-09T00:00:00.000Z" },
    { number: 4, raw: "An answer", id: loaded.acceptedPostId },
  ]);
  expect(new Guardian(forum).canSeeTopic(loaded)).toBe(true);
});
