import { setTimeout as sleep } from "node:timers/promises";
import { SANDBOX_KEY, startSandboxForum } from "../../sandbox/forum";
import type { ForumOptions, SandboxForum } from "../../sandbox/forum";

export * from "./forum-content";
export * from "./forum-session";
export * from "./forum-webhooks";

export const live = process.env.DOCENT_TEST_FORUM === "live";

export interface CallOptions {
  /** A username, `system` by default. Null calls as a visitor, without a key. */
  as?: string | null;
  /** Sent as JSON, unless it is form data. */
  body?: unknown;
  /** Another key than the admin's. */
  key?: string;
}

/** Tests read replies as loosely as `JSON.parse` gives them. */
export type Json = ReturnType<typeof JSON.parse>;

export interface Reply {
  status: number;
  headers: Headers;
  body: Json;
}

export interface TestForum {
  url: string;
  adminKey: string;
  live: boolean;
  /** The state, call log and controls. Absent on a real forum. */
  sandbox?: SandboxForum["forum"];
  /** Gives the reply whatever its status, after waiting out any 429. */
  api(method: string, path: string, options?: CallOptions): Promise<Reply>;
  /** Gives the reply's body, and throws unless the call succeeded. */
  ok(method: string, path: string, options?: CallOptions): Promise<Json>;
  /** Registers something to undo on `close`, which runs the latest first. */
  onClose(undo: () => Promise<unknown>): void;
  close(): Promise<void>;
}

export async function readReply(response: Response): Promise<Reply> {
  const text = await response.text();
  const json = text.trim() && response.headers.get("Content-Type")?.includes("json");
  return {
    status: response.status,
    headers: response.headers,
    body: json ? JSON.parse(text) : text,
  };
}

export async function fetchPatiently(url: string, init: RequestInit): Promise<Reply> {
  for (;;) {
    const reply = await readReply(await fetch(url, { redirect: "manual", ...init }));
    const wait = Number(reply.headers.get("Retry-After") ?? 1);
    if (reply.status !== 429 || wait > 120) return reply;
    await sleep(wait * 1000 + 250);
  }
}

function required(name: string): string {
  const value = process.env[name];
  if (!value) throw new Error(`Set ${name} to test against a real Discourse.`);
  return value;
}

/**
 * The real forum in a live run, otherwise a new sandbox. The options apply to the sandbox only;
 * unlike `startSandboxForum`, it has no limit on keyed calls unless one is given.
 */
export async function openForum(options: ForumOptions = {}): Promise<TestForum> {
  const started = live
    ? undefined
    : await startSandboxForum({ keyedCallsPerMinute: Infinity, ...options });
  const url = started?.url ?? required("DISCOURSE_URL").replace(/\/$/, "");
  const adminKey = started ? SANDBOX_KEY : required("DISCOURSE_ADMIN_KEY");
  const undos: (() => Promise<unknown>)[] = [];

  function api(method: string, path: string, call: CallOptions = {}): Promise<Reply> {
    const { as = "system", body, key = adminKey } = call;
    const json = body !== undefined && !(body instanceof FormData);
    return fetchPatiently(url + path, {
      method,
      body: json ? JSON.stringify(body) : body,
      headers: {
        Accept: "application/json",
        ...(json && { "Content-Type": "application/json" }),
        ...(as !== null && { "Api-Key": key, "Api-Username": as }),
      },
    });
  }

  return {
    url,
    adminKey,
    live,
    sandbox: started?.forum,
    api,
    async ok(this: TestForum | undefined, method, path, call) {
      const { status, body } = await (this?.api ?? api)(method, path, call);
      if (status >= 300) throw new Error(`${method} ${path}: ${status} ${JSON.stringify(body)}`);
      return body;
    },
    onClose: (undo) => void undos.unshift(undo),
    async close() {
      if (started) {
        started.forum.keyedCallsPerMinute = Infinity;
        started.forum.controls.beforeRequest = started.forum.controls.afterRequest = undefined;
      }
      for (const undo of undos.splice(0)) await undo();
      await started?.close();
    },
  };
}
