import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Thread } from "../../server/thread";
import { temporaryStorage } from "../support/database";

test("an error keeps its code on the way from a thread", async () => {
  const thread = new Thread(
    "admin-queries",
    join((await temporaryStorage()).DOCENT_DATA, "empty.db"),
  );
  onTestFinished(() => thread.close());
  await expect(thread.call("gaps")).rejects.toMatchObject({
    message: expect.stringContaining("no such table"),
    code: "SQLITE_ERROR",
  });
});
