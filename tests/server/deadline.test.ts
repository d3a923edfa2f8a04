import { getEventListeners, once } from "node:events";
import { expect, test } from "vitest";
import { within } from "../../server/deadline";

const reasonOf = async (signal) => (signal.aborted || (await once(signal, "abort")), signal.reason);

test("work is stopped by its time, and by the outer signal before or during it", async () => {
  expect(await within(1, undefined, reasonOf)).toMatchObject({ name: "TimeoutError" });
  expect(await within(60_000, AbortSignal.abort("before"), reasonOf)).toBe("before");
  const outer = new AbortController();
  const working = within(60_000, outer.signal, reasonOf);
  outer.abort("during");
  expect(await working).toBe("during");
});

test("work that fails for being late rejects with the given reason", async () => {
  const work = (signal) => reasonOf(signal).then(() => Promise.reject(new Error("Aborted")));
  await expect(within(1, undefined, work, () => new Error("Late"))).rejects.toThrow("Late");
});

test("work that has failed leaves nothing on the outer signal", async () => {
  const { signal } = new AbortController();
  await expect(within(60_000, signal, () => Promise.reject(new Error("No")))).rejects.toThrow("No");
  expect(getEventListeners(signal, "abort")).toEqual([]);
});
