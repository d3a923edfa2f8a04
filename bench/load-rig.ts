import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { addUser, SANDBOX_KEY, startSandboxForum } from "../sandbox/forum";
import { install } from "./installed";
import { connectTo, signIn } from "./load-members";
import { type Script, startLoadModel } from "./load-model";
import { fillSandbox } from "./sandbox-content";
import { sampleOf } from "./search-forum";

export const POSTS = 20_000;
export const MEMBERS = 1000;

/** Megabytes, and the seconds of processor time so far. */
export interface Use {
  resident: number;
  peak: number;
  heap: number;
  cpuSeconds: number;
}

export interface LoadRig {
  /** Starts the server afresh, and returns the milliseconds until it was ready. */
  restart(nodeFlags?: string[]): Promise<number>;
  use(options?: { collect: boolean }): Promise<Use>;
  /** Sessions last ten minutes. */
  signIn(members: number): Promise<void>;
  /** Opens a connection, and gives the way to ask one question on it. */
  connect(member: number): Promise<(script: Script, onToken?: () => void) => Promise<void>>;
  close(): Promise<void>;
}

/** Loaded into the server, to tell its own use when asked. */
const PROBE = `
  process.on("message", ({ collect }) => {
    if (collect) gc();
    const { rss, heapUsed } = process.memoryUsage();
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    process.send({ resident: rss / 1e6, peak: (maxRSS * 1024) / 1e6, heap: heapUsed / 1e6,
      cpuSeconds: (userCPUTime + systemCPUTime) / 1e6 });
  });
  process.channel?.unref();`;
const PROBE_FLAGS = ["--expose-gc", `--import=data:text/javascript,${encodeURIComponent(PROBE)}`];

/** `docent serve` for a sandbox forum whose rate limits are lifted, with hybrid search. */
export async function openLoadRig(corpus: string | undefined): Promise<LoadRig> {
  const sample = await sampleOf(corpus);
  const sandbox = await startSandboxForum({ keyedCallsPerMinute: Infinity });
  fillSandbox(sandbox.forum, sample, POSTS);
  const names = Array.from({ length: MEMBERS }, (_, n) => `member${n}`);
  for (const username of names) addUser(sandbox.forum, { username });
  const model = await startLoadModel();
  const forum = { url: sandbox.url, adminKey: SANDBOX_KEY };
  const docent = await install(forum, {
    DOCENT_KEYED_CALLS_PER_MINUTE: "100000",
    OPENAI_BASE_URL: model.url,
    DOCENT_MODEL: "scripted",
    DOCENT_EMBEDDING_URL: model.url,
    DOCENT_EMBEDDING_MODEL: "scripted",
  });
  await docent.run(
    "settings",
    "set",
    "access.low",
    '{"groups":["everyone"],"weeklyQuestions":1e9}',
  );

  let server: ChildProcess;
  const tokens: string[] = [];
  let asked = 0;
  return {
    async restart(nodeFlags = []) {
      await docent.stop();
      const startedAt = performance.now();
      server = await docent.serve([...PROBE_FLAGS, ...nodeFlags]);
      return performance.now() - startedAt;
    },
    async use(options = { collect: false }) {
      server.send(options);
      return (await once(server, "message"))[0] as Use;
    },
    async signIn(members) {
      for (const [n, name] of names.slice(0, members).entries()) {
        tokens[n] = await signIn(forum, docent.url, name);
      }
    },
    async connect(member) {
      const ask = await connectTo(docent.url);
      return (script, onToken = () => undefined) => {
        const question = sample.questions[asked++ % sample.questions.length];
        return ask(tokens[member]!, `${question} ${model.expect(script)}`, onToken);
      };
    },
    async close() {
      await docent.remove();
      model.close();
      await sandbox.close();
    },
  };
}
