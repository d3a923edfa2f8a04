import { serveModels } from "./answer-models";
import { onSandboxes } from "./answer-site";
import { sampleOf } from "./search-forum";
import { type Options, percentile, type Row } from "./search-setup";

const RUNS = 5;

async function timeOf(work: () => Promise<unknown>): Promise<number> {
  const startedAt = performance.now();
  await work();
  return performance.now() - startedAt;
}

/** Whole commands, from the start of their process to its end, with instant models. */
export default async function commandTimes({ corpus }: Options): Promise<Row[]> {
  const sample = await sampleOf(corpus);
  return onSandboxes(sample, await serveModels(), async ({ docent }) => {
    const commands: Record<string, (run: number) => Promise<number>> = {
      "--help": () => timeOf(() => docent.run("--help")),
      "settings get": () => timeOf(() => docent.run("settings", "get")),
      "settings set": (run) =>
        timeOf(() => docent.run("settings", "set", "retentionDays", String(30 + run))),
      ask: (run) => timeOf(() => docent.run("ask", sample.questions[run]!)),
      trace: () => timeOf(() => docent.run("trace")),
      "index, with nothing new": () => timeOf(() => docent.run("index")),
      "serve, until ready": () => timeOf(() => docent.serve()).finally(() => docent.stop()),
    };
    const rows: Row[] = [];
    for (const [command, time] of Object.entries(commands)) {
      const times: number[] = [];
      for (let run = 0; run < RUNS; run++) times.push(await time(run));
      rows.push({ command, "median, ms": percentile(times, 0.5), slowest: percentile(times, 1) });
    }
    return rows;
  });
}
