import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { listen } from "../../server/http/listen";

interface Member {
  child: ChildProcess;
  port?: number;
  exited: Promise<unknown>;
}

/** Real `docent serve` processes behind one address, each started again when it ends. */
export async function startFleet(size: number, variablesFor: (url: string) => Promise<object>) {
  const members: Member[] = [];
  /** What processes printed as they ended of their own accord. */
  const crashes: string[] = [];
  let [turn, isClosed] = [0, false];

  const front = await listen(
    async (request) => {
      const up = members.filter(({ port }) => port);
      const { pathname, search } = new URL(request.url);
      const { method, headers } = request;
      try {
        const body = method === "GET" ? undefined : await request.arrayBuffer();
        const url = `http://127.0.0.1:${up[turn++ % up.length]!.port}${pathname}${search}`;
        const reply = await fetch(url, { method, headers, body });
        return new Response((await reply.text()) || null, { status: reply.status });
      } catch {
        return new Response(null, { status: 502 });
      }
    },
    "127.0.0.1",
    0,
  );
  const url = `http://127.0.0.1:${front.port}`;
  const env = { ...(await variablesFor(url)), DOCENT_PORT: "0", DOCENT_LOG_LEVEL: "info" };

  function start(index: number) {
    const child = spawn(process.execPath, [resolve("dist/node/main.mjs"), "serve"], { env });
    const member: Member = (members[index] = { child, exited: once(child, "exit") });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      createInterface(stream).on("line", (line) => {
        if (line.includes('"Listening"')) member.port = JSON.parse(line).port;
        if (process.env.DOCENT_LOG_LEVEL) console.log(line);
        output = `${output.slice(-2000)}\n${line}`;
      });
    }
    child.once("close", (code) => {
      // One whose database fails while it starts ends with the reason, as it should.
      if (code && !/\nCannot (open|start with) .*$/.test(output)) crashes.push(output);
      if (!isClosed) start(index);
    });
  }
  for (let index = 0; index < size; index++) start(index);

  return {
    url,
    crashes,
    isUp: () => members.every(({ port }) => port),
    /** Gives the way to signal the very same process again. */
    signal(pick: number, signal: NodeJS.Signals) {
      const { child } = members[pick % size]!;
      child.kill(signal);
      return (next: NodeJS.Signals) => void child.kill(next);
    },
    async close() {
      isClosed = true;
      for (const { child } of members) child.kill("SIGKILL");
      await Promise.all([front.close(), ...members.map(({ exited }) => exited)]);
    },
  };
}
