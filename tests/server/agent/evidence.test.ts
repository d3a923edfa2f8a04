import { expect, test } from "vitest";
import { Evidence } from "../../../server/agent/evidence";

test("items that share a number each leave their origin", () => {
  const evidence = new Evidence();
  const origins = [true, false].map((isPublic) => ({ kind: "topic", topicId: 1, isPublic }));
  const shown = evidence.add(
    origins.map((origin) => ({ title: "A", url: "/t/1", text: "", origin })),
  );
  expect(shown.map(({ number }) => number)).toEqual([1, 1]);
  expect(evidence.provenance).toEqual(origins);
});
