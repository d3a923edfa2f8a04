import { setTimeout as sleep } from "node:timers/promises";
import { SANDBOX_KEY, startSandboxForum } from "../sandbox/forum";
import { openAsker, type Timing } from "./answer-asker";
import { openRig } from "./answer-rig";
import type { Forum } from "./installed";
import { fillSandbox } from "./sandbox-content";
import { sampleOf } from "./search-forum";
import { type Options, percentile, type Row } from "./search-setup";

const SIZES = [1000, 100_000];
const ASKED = 13;
/** A real forum allows 60 keyed calls a minute, and a question in a PM takes five. */
const REAL_PAUSE_MS = 6000;

async function measure(
  name: string,
  forum: Forum,
  embeds: boolean,
  questions: string[],
): Promise<Row[]> {
  const rig = await openRig(forum, embeds);
  const rows: Row[] = [];
  try {
    for (const surface of ["panel", "pm"] as const) {
      for (const paced of [false, true]) {
        rig.paced = paced;
        const asker = await openAsker(forum, rig);
        const timings: (Timing & { added: number })[] = [];
        // No question is asked twice, so that no cache flatters it. The first only warms up.
        for (const question of questions.splice(0, ASKED + 1)) {
          await sleep(surface === "pm" && !forum.variables ? REAL_PAUSE_MS : 200);
          rig.modelMs = 0;
          const timing = await asker[surface](question);
          timings.push({ ...timing, added: timing.firstWord - rig.modelMs });
        }
        const p50 = (key: "firstWord" | "added" | "whole"): number =>
          percentile(
            timings.slice(1).map((it) => it[key]),
            0.5,
          );
        rows.push({
          forum: name,
          search: embeds ? "hybrid" : "keywords",
          surface,
          model: paced ? "paced" : "instant",
          "first word, ms": p50("firstWord"),
          "less the models": p50("added"),
          "whole answer": p50("whole"),
          sourced: `${timings.slice(1).filter((it) => it.sourced).length}/${ASKED}`,
        });
      }
    }
  } finally {
    await rig.close();
  }
  return rows;
}

/** Time to the first word, on the sandbox or, with `--forum`, on a real forum that it sets up and restores. */
export default async function answerTimes({
  corpus,
  forum: url,
}: Options & { forum?: string }): Promise<Row[]> {
  const sample = await sampleOf(corpus);
  const questions = sample.questions.filter((question) => question.length >= 20);
  const rows: Row[] = [];
  if (url) {
    const forum = { url, adminKey: process.env["DISCOURSE_ADMIN_KEY"] ?? "" };
    for (const embeds of [false, true])
      rows.push(...(await measure("real", forum, embeds, questions)));
    return rows;
  }
  for (const size of SIZES) {
    const sandbox = await startSandboxForum({ keyedCallsPerMinute: Infinity });
    fillSandbox(sandbox.forum, sample, size);
    const forum = {
      url: sandbox.url,
      adminKey: SANDBOX_KEY,
      variables: { DOCENT_KEYED_CALLS_PER_MINUTE: "100000" },
    };
    rows.push(
      ...(await measure(`sandbox, ${size} posts`, forum, true, questions).finally(() =>
        sandbox.close(),
      )),
    );
  }
  return rows;
}
