import { randomUUID } from "node:crypto";
import { z } from "zod";
import { within } from "../deadline";
import { Failure } from "../failure";
import { type Fetch, leanFetch } from "../lean-fetch";
import type { Environment } from "../settings/environment";
import { type Ledger, type Priority, RateBudget } from "./rate-budget";

export type Caller =
  | "visitor"
  | "bot"
  /** The read-only key, seeing what this user sees. */
  | { readAs: string }
  /** An admin's key, which only setup has. */
  | { key: string; username: string };

export const SYSTEM: Caller = { readAs: "system" };

type QueryValue = string | number | boolean;

export interface Call {
  as: Caller;
  priority: Priority;
  query?: Record<string, QueryValue | QueryValue[] | undefined>;
  /** Sent as JSON, unless it is form data. */
  body?: object;
  signal?: AbortSignal;
}

export class ForumError extends Error {
  constructor(
    message: string,
    /** Zero when no usable reply came, in which case a write may or may not have happened. */
    readonly status: number,
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }

  /** The forum has answered that this caller cannot have the thing. */
  get denied(): boolean {
    return [403, 404, 410].includes(this.status);
  }

  /** The forum has turned the call down, and not for being busy or broken. */
  get refused(): boolean {
    return this.status >= 400 && this.status < 500 && this.status !== 429;
  }
}

/** For `.catch()`: a thing that is gone or out of reach becomes undefined. */
export function undefinedIfDenied(error: unknown): undefined {
  if (error instanceof ForumError && error.denied) return undefined;
  throw error;
}

/** For `.catch()`: a refusal will not pass by itself, so it becomes what the member is told. */
export function asRefusal(error: unknown): never {
  const isRefusal = error instanceof ForumError && error.refused;
  throw isRefusal ? new Failure("forum_refused", { cause: error }) : error;
}

export function retryAfterMsOf(response: Pick<Response, "headers">): number {
  return (Number(response.headers.get("retry-after")) || 5) * 1000;
}

/** Where a budget is counted, if not in this process. One that must last outlives a restart. */
export type LedgerOf = (budget: string, mustLast?: boolean) => Ledger | undefined;

const TIMEOUT_MS = 30_000;
const errorBody = z.object({ errors: z.array(z.string()) });

/** Every call to the forum goes through here, and so through its rate budget. */
export class ForumClient {
  readonly keyedBudget: RateBudget;
  readonly publicBudget: RateBudget;
  /** At 40 chat messages in 30 seconds, the forum silences the account for half an hour. */
  readonly chatBudget: RateBudget;

  constructor(
    readonly url: string,
    private readonly environment: Environment,
    private readonly fetch: Fetch = leanFetch,
    ledgerOf?: LedgerOf,
  ) {
    const keyed = environment.DOCENT_KEYED_CALLS_PER_MINUTE;
    const open = environment.DOCENT_PUBLIC_CALLS_PER_MINUTE;
    this.keyedBudget = new RateBudget([{ calls: keyed, ms: 60_000 }], ledgerOf?.("keyed"));
    this.chatBudget = new RateBudget([{ calls: 30, ms: 30_000 }], ledgerOf?.("chat", true));
    this.publicBudget = new RateBudget(
      [
        { calls: open, ms: 60_000 },
        { calls: open / 4, ms: 10_000 },
      ],
      ledgerOf?.("public"),
    );
  }

  get hasBotKey(): boolean {
    return this.environment.DOCENT_BOT_KEY !== undefined;
  }

  get hasReaderKey(): boolean {
    return this.environment.DOCENT_READER_KEY !== undefined;
  }

  budgetOf(caller: Caller): RateBudget {
    return caller === "visitor" ? this.publicBudget : this.keyedBudget;
  }

  get<T>(path: string, schema: z.ZodType<T>, call: Call): Promise<T> {
    return this.request("GET", path, schema, call);
  }

  /** Waits out the shared rate limits. It repeats nothing else, as a write may have happened. */
  async request<T>(method: string, path: string, schema: z.ZodType<T>, call: Call): Promise<T> {
    const budget = this.budgetOf(call.as);
    for (;;) {
      await budget.take(call.priority, call.signal);
      const { response, json } = await this.#send(method, path, call);
      const fail = (reason: string, status: number, retryAfterMs?: number): never => {
        throw new ForumError(`${method} ${this.url}${path}: ${reason}`, status, retryAfterMs);
      };
      if (response.ok) {
        const parsed = schema.safeParse(json);
        return parsed.success ? parsed.data : fail("the reply is not what Discourse sends", 0);
      }
      const errors = errorBody.safeParse(json).data?.errors;
      const retryAfterMs = retryAfterMsOf(response);
      const limiter = response.headers.get("discourse-rate-limit-error-code") ?? "";
      if (response.status === 429 && (!errors || limiter.includes("api_key"))) {
        await budget.pause(retryAfterMs);
        continue;
      }
      const location = response.headers.get("location");
      const detail = location ? `redirected to ${location}` : (errors?.join(" ") ?? "");
      fail(`HTTP ${response.status} ${detail}`.trim(), response.status, retryAfterMs);
    }
  }

  async #send(
    method: string,
    path: string,
    { as, query = {}, body, signal }: Call,
  ): Promise<{ response: Awaited<ReturnType<Fetch>>; json: unknown }> {
    const url = new URL(this.url + path);
    for (const [name, value] of Object.entries(query)) {
      for (const item of [value ?? []].flat()) url.searchParams.append(name, String(item));
    }
    // The forum caches replies to visitors, and would show removed posts as still there.
    if (as === "visitor") url.searchParams.set("_", randomUUID());
    const headers = new Headers({
      accept: "application/json",
      "accept-encoding": "gzip",
      "user-agent": "Docent",
    });
    for (const [name, value] of this.credentialsOf(as)) headers.set(name, value);
    const isJson = body !== undefined && !(body instanceof FormData);
    if (isJson) headers.set("content-type", "application/json");
    try {
      return await within(TIMEOUT_MS, signal, async (signal) => {
        const response = await this.fetch(url, {
          method,
          headers,
          body: isJson ? JSON.stringify(body) : body,
          // Following a redirect would hand the key to another host.
          redirect: "manual",
          signal,
        });
        const text = await response.text();
        const hasJson = text !== "" && response.headers.get("content-type")?.includes("json");
        return { response, json: hasJson ? (JSON.parse(text) as unknown) : undefined };
      });
    } catch (error) {
      signal?.throwIfAborted();
      const { message, cause, code } = error as NodeJS.ErrnoException;
      const reason = cause instanceof Error ? cause.message : message || code;
      throw new ForumError(`${method} ${this.url}${path}: ${reason}`, 0);
    }
  }

  credentialsOf(caller: Caller): [string, string][] {
    if (caller === "visitor") return [];
    const { DOCENT_BOT_KEY, DOCENT_BOT_USERNAME, DOCENT_READER_KEY } = this.environment;
    const [key, username] =
      caller === "bot"
        ? [DOCENT_BOT_KEY, DOCENT_BOT_USERNAME]
        : "readAs" in caller
          ? [DOCENT_READER_KEY, caller.readAs]
          : [caller.key, caller.username];
    if (key === undefined) throw new ForumError("No API key is set for this call", 403);
    // Header values are bytes, and usernames can be any Unicode.
    return [
      ["api-key", key],
      ["api-username", Buffer.from(username).toString("latin1")],
    ];
  }
}
