import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { keepCheckpointing } from "../../../server/store/checkpoints";
import { writeState } from "../../../server/store/state";
import { openStore } from "../../../server/store/store";
import { temporaryStorage } from "../../support/database";

test("what is written reaches SQLite's file, though no commit copies it there", async () => {
  const store = await openStore({ DOCENT_DATA: (await temporaryStorage()).DOCENT_DATA });
  const [stop, log] = [new AbortController(), { warn: vi.fn() }];
  const isInFile = () => readFileSync(store.address, "latin1").includes("CANARY");
  await writeState(store, "webhook:post", "CANARY");
  expect(isInFile()).toBe(false);

  const running = keepCheckpointing({ store, signal: stop.signal, log });
  onTestFinished(() => (stop.abort(), running.then(() => store.db.destroy())));
  await vi.waitUntil(isInFile, 20_000);
  expect(log.warn).not.toHaveBeenCalled();
});
