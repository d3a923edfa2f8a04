import { expect, onTestFinished, test } from "vitest";
import { SeededCategory } from "../../../sandbox/forum";
import { openStage } from "../../support/scene";

test("a session names the categories with a public AI reply that its member can read", async () => {
  const { general, staff, uncategorized } = SeededCategory;
  const autoReply = { [general]: {}, [staff]: {}, [uncategorized]: { mode: "whisper" as const } };
  const stage = await openStage({ start: false, settings: { replies: { autoReply } } });
  onTestFinished(() => stage.forum.close());
  const namedTo = async (name: string) => (await stage.panelOf(name)).session.autoReplyCategories;
  expect(await namedTo("alice")).toEqual([general]);
  expect(await namedTo("admin")).toEqual([staff, general]);
});
