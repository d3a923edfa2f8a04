import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { QuestionVectors } from "../../../server/knowledge/question-vectors";

test("after a slow embedding, questions do without one for a while", async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const vector = Float32Array.of(1, 0);
  const embed = vi
    .fn(async () => [vector])
    .mockImplementationOnce(async (_, { signal }) => {
      await once(signal, "abort");
      throw signal.reason;
    });
  const vectors = new QuestionVectors({ call: vi.fn() }, { embed }, { warn: vi.fn() });

  const slow = vectors.of(["first"]);
  await vi.advanceTimersByTimeAsync(4000);
  expect(await slow).toEqual([undefined]);
  expect(await vectors.of(["second"])).toEqual([undefined]);
  expect(embed).toHaveBeenCalledTimes(1);

  await vi.advanceTimersByTimeAsync(20_000);
  expect(await vectors.of(["second"])).toEqual([vector]);
});

test("a search waits for an embedding that was begun ahead, and makes no call", async () => {
  const vector = Float32Array.of(1, 0);
  const embed = vi.fn(() => sleep(20, [vector]));
  const vectors = new QuestionVectors({ call: vi.fn() }, { embed }, { warn: vi.fn() });
  void vectors.prepare("early", new AbortController().signal);
  expect(await vectors.of(["early"])).toEqual([vector]);
  expect(embed).toHaveBeenCalledTimes(1);
});
