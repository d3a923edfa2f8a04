import fc from "fast-check";

export const FAULTS = [
  ...["kill", "terminate", "freeze"],
  ...["forum fails", "forum stalls", "forum loses replies"],
  ...["model fails", "model stalls", "model cuts off"],
  ...["database fails", "database stalls"],
] as const;

const EVENTS_PER_FAULT = 20;

const event = fc.record({
  kind: fc.oneof(
    { arbitrary: fc.constantFrom("topic", "message", "follow-up"), weight: 16 },
    { arbitrary: fc.constantFrom("over quota", "panel", "edit", "chatter"), weight: 7 },
    // The forum allows a bot about one chat message a second.
    { arbitrary: fc.constant("chat"), weight: 1 },
  ),
  pick: fc.nat(10_000),
  /** The delay of each copy of its webhooks. */
  webhooks: fc.constantFrom([0], [0], [0], [0], [], [0, 0], [0, 40, 900], [1500]),
});

export type PlannedEvent = ReturnType<typeof planOf>[number];

/** The same seed gives the same events, with the same faults between them. */
export function planOf(seed: number, count: number) {
  const draw = <T>(arbitrary: fc.Arbitrary<T>, numRuns: number) =>
    fc.sample(fc.noBias(arbitrary), { seed, numRuns });
  const rounds = Math.ceil(count / EVENTS_PER_FAULT / FAULTS.length);
  const faults = draw(
    fc.shuffledSubarray([...FAULTS], { minLength: FAULTS.length }),
    rounds,
  ).flat();
  return draw(event, count).map((it, index) => ({
    ...it,
    index,
    fault: index % EVENTS_PER_FAULT === 10 ? faults.shift() : undefined,
  }));
}
