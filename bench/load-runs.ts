import { createHistogram } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { type LoadRig, POSTS } from "./load-rig";
import { percentile, rounded, type Row } from "./search-setup";

const TOKENS_PER_SECOND = 50;
const JOINS_PER_SECOND = 20;
const CONNECTED_MS = 20_000;
const SETTLING_MS = 3000;
const MEASURED_MS = 30_000;
const ARRIVALS = 150;
const WARM_UPS = 200;
const SOAK_MEMBERS = 200;
const SOAK_AT_ONCE = 16;
const SOAK_PARTS = 5;

const row = (measure: string, value: number, target: string = ""): Row => ({
  measure,
  value: rounded(value),
  target,
});

async function askBriefly(rig: LoadRig, member: number): Promise<void> {
  const send = await rig.connect(member);
  await send({ tokens: 20, tokensPerSecond: Infinity, sentAt: [] });
}

export async function atRest(rig: LoadRig): Promise<Row[]> {
  const starts: number[] = [];
  while (starts.length < 5) starts.push(await rig.restart());
  const fresh = await rig.use();
  // V8 gives back what the start needed after 8 to 16 seconds.
  await sleep(30_000);
  const { resident } = await rig.use();
  return [
    row("start to ready, median ms", percentile(starts, 0.5), "1,000"),
    row("just started, MB", fresh.resident),
    row(`idle with ${POSTS} posts, MB`, resident, "150"),
  ];
}

/**
 * Members join evenly, with answers long enough that all are streaming during the measurement, while
 * a few more keep arriving. A token's delay runs from the model's write to the member's read.
 */
export async function streaming(rig: LoadRig, members: number): Promise<Row[]> {
  await rig.signIn(members);
  // The first answers to end make the engine compile much of its code again.
  for (let n = 0; n < WARM_UPS; n++) await askBriefly(rig, n % members);
  const [delays, firstWords] = [createHistogram(), createHistogram()];
  const joiningMs = (members / JOINS_PER_SECOND) * 1000;
  let isMeasuring = false;

  async function ask(member: number, afterMs: number, lastingMs: number): Promise<void> {
    // Ahead of the question, as a browser's or a proxy's connection is.
    const connecting = sleep(Math.max(0, afterMs - CONNECTED_MS)).then(() => rig.connect(member));
    const [send] = await Promise.all([connecting, sleep(afterMs)]);
    const tokens = Math.ceil((lastingMs / 1000) * TOKENS_PER_SECOND);
    const [askedAt, sentAt] = [performance.now(), [] as number[]];
    let read = 0;
    await send({ tokens, tokensPerSecond: TOKENS_PER_SECOND, sentAt }, () => {
      const now = performance.now();
      if (isMeasuring && read === 0) firstWords.record(Math.ceil(now - askedAt));
      if (isMeasuring) delays.record(Math.ceil(now - sentAt[read]!));
      read++;
    });
    if (read !== tokens) throw new Error(`${read} of ${tokens} tokens arrived`);
  }

  async function measure(): Promise<Row[]> {
    const [before, ownBefore] = [await rig.use(), process.cpuUsage()];
    const startedAt = performance.now();
    isMeasuring = true;
    await sleep(MEASURED_MS);
    isMeasuring = false;
    const seconds = (performance.now() - startedAt) / 1000;
    const [own, after] = [process.cpuUsage(ownBefore), await rig.use()];
    // A server that is behind tells its use late.
    const serverSeconds = (performance.now() - startedAt) / 1000;
    return [
      row(`tokens a second to ${members} members`, delays.count / seconds, "50 each"),
      row("added delay of a token, p50 ms", delays.percentile(50)),
      row("added delay of a token, p99 ms", delays.percentile(99), "100"),
      row("new question to first word, p50 ms", firstWords.percentile(50)),
      row("new question to first word, p99 ms", firstWords.percentile(99)),
      row(
        "server's use of a core, %",
        ((after.cpuSeconds - before.cpuSeconds) * 100) / serverSeconds,
      ),
      row("that of members, model and forum, %", (own.user + own.system) / 1e4 / seconds),
    ];
  }

  const measuredAt = joiningMs + SETTLING_MS;
  const joining = Array.from({ length: members }, (_, member) => {
    const afterMs = (member / members) * joiningMs;
    return ask(member, afterMs, measuredAt + MEASURED_MS + SETTLING_MS - afterMs);
  });
  const arriving = Array.from({ length: ARRIVALS }, (_, n) =>
    ask(n % members, measuredAt + (n / ARRIVALS) * MEASURED_MS, 2000),
  );
  const [rows] = await Promise.all([sleep(measuredAt).then(measure), ...joining, ...arriving]);
  return [...rows, row("peak, MB", (await rig.use()).peak, "500")];
}

/** Short answers from an instant model, with the memory that is left after each fifth of them. */
export async function soak(rig: LoadRig, answers: number): Promise<Row[]> {
  const rows: Row[] = [];
  let asked = 0;
  const startedAt = performance.now();
  for (let part = 1; part <= SOAK_PARTS; part++) {
    await rig.signIn(SOAK_MEMBERS);
    async function keepAsking(): Promise<void> {
      while (asked < (answers * part) / SOAK_PARTS) await askBriefly(rig, asked++ % SOAK_MEMBERS);
    }
    await Promise.all(Array.from({ length: SOAK_AT_ONCE }, keepAsking));
    const { heap, resident } = await rig.use({ collect: true });
    rows.push(row(`heap after ${asked} answers, MB`, heap, "no growth"));
    rows.push(row(`resident after ${asked} answers, MB`, resident, "no growth"));
  }
  return [...rows, row("short answers a second", (1000 * asked) / (performance.now() - startedAt))];
}
