import { workerData } from "node:worker_threads";
import { leanFetch } from "../../lean-fetch";
import type { LeanReply } from "../../reply-body";
import { serve } from "../../thread";
import type { PlainText } from "../wire";
import { Outflow } from "./outflow";
import { splitEvents } from "./split-events";

export interface Head {
  status: number;
  headers: [string, string][];
}

const calls = new Map<number, { stopping: AbortController; reply: Promise<LeanReply> }>();
const outflow = new Outflow(calls, workerData as Int32Array);

async function reading<T>(id: number, read: (reply: LeanReply) => Promise<T>): Promise<T> {
  const call = calls.get(id);
  if (!call) throw new Error("The call has been stopped");
  try {
    return await read(await call.reply);
  } finally {
    calls.delete(id);
    outflow.send();
  }
}

const functions = {
  async open(id: number, url: string, init: RequestInit): Promise<Head> {
    const stopping = new AbortController();
    const reply = leanFetch(url, { ...init, signal: stopping.signal });
    calls.set(id, { stopping, reply });
    reply.catch(() => calls.delete(id));
    const { status, headers } = await reply;
    return { status, headers: [...headers] };
  },

  text: (id: number): Promise<string> => reading(id, (reply) => reply.text()),

  events: (id: number, plainText: PlainText): Promise<void> =>
    reading(id, (reply) =>
      splitEvents(reply, plainText, {
        text: (delta) => outflow.add(id, delta),
        event: (data) => (outflow.add(-id, data), false),
        onRead: () => undefined,
      }),
    ),

  stop(id: number): Promise<void> {
    calls.get(id)?.stopping.abort();
    calls.delete(id);
    return Promise.resolve();
  },
};

export type StreamFunctions = typeof functions;

serve(functions, undefined, ["open", "text", "events", "stop"]);
