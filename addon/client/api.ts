import { waitForPromise } from "@ember/test-waiters";
import { tracked } from "@glimmer/tracking";
import type { Problem } from "../../protocol/conversation";
import type { Quota, Session, SignedPayload } from "../../protocol/session";
import type { Host } from "../host";
import { type Failure, FailureError, localError, toFailure } from "./failure";

export interface Call {
  method: "GET" | "POST" | "PUT" | "DELETE";
  /** Below `/api/`. */
  path: string;
  body?: object;
  signal?: AbortSignal;
}

/** The server sends a comment every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_LIMIT_MS = 40_000;
const REPLY_LIMIT_MS = 30_000;

/** Calls the Docent server as the signed-in member. The token lives in memory only. */
export class Api {
  @tracked session: Session | undefined;
  /** Why the last sign-in failed. */
  @tracked signInFailure: Failure | undefined;

  readonly host: Host;
  #signingIn: Promise<Session> | undefined;
  #renewAt = 0;

  constructor(host: Host) {
    this.host = host;
  }

  /** Callers that overlap share one sign-in. */
  signIn(): Promise<Session> {
    return (this.#signingIn ??= waitForPromise(this.#renewSession()).finally(() => {
      this.#signingIn = undefined;
    }));
  }

  json<Reply>(call: Call): Promise<Reply> {
    return waitForPromise(this.#authorized(call).then((reply) => reply.json() as Promise<Reply>));
  }

  async send(call: Call): Promise<void> {
    await waitForPromise(this.#authorized(call));
  }

  /** On failure the last figure stays, as the server alone enforces the quota. */
  async refreshQuota(): Promise<void> {
    if (!this.session?.quota) return;
    const quota = await this.json<Quota>({ method: "GET", path: "quota" }).catch(() => undefined);
    this.session &&= { ...this.session, quota: quota ?? this.session.quota };
  }

  /** Resolves when the server closes the stream, and rejects when it breaks or falls silent. */
  async stream<Event>(call: Call, onEvent: (event: Event) => void): Promise<void> {
    const connection = new AbortController();
    const hangUp = (): void => connection.abort();
    let partialLine = "";
    let watchdog = setTimeout(hangUp, SILENCE_LIMIT_MS);
    call.signal?.addEventListener("abort", hangUp);
    try {
      const reply = await waitForPromise(this.#authorized({ ...call, signal: connection.signal }));
      const write = (text: string): void => {
        clearTimeout(watchdog);
        watchdog = setTimeout(hangUp, SILENCE_LIMIT_MS);
        // Each event is one line of JSON. A general parser would take a tenth of a page's budget.
        const lines = (partialLine + text).split("\n");
        partialLine = lines.pop() ?? "";
        for (const line of lines) {
          if (line.startsWith("data:")) onEvent(JSON.parse(line.slice("data:".length)) as Event);
        }
      };
      await reply.body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write }));
    } finally {
      clearTimeout(watchdog);
      call.signal?.removeEventListener("abort", hangUp);
    }
  }

  async #renewSession(): Promise<Session> {
    try {
      const session = await this.#exchangePayloads();
      // A browser whose clock is ahead would otherwise sign in for every call.
      this.#renewAt = Math.max(Date.parse(session.expiresAt) - 10_000, Date.now() + 60_000);
      this.signInFailure = undefined;
      return (this.session = session);
    } catch (error) {
      this.signInFailure = toFailure(error, this.host);
      // The member has left, so the page stops showing what was theirs.
      if (this.signInFailure.code === "signed_out") this.session = undefined;
      throw error;
    }
  }

  async #exchangePayloads(): Promise<Session> {
    const post = async <Reply>(path: string, body?: object): Promise<Reply> =>
      (await this.#fetch({ method: "POST", path, body })).json() as Promise<Reply>;
    if (this.host.memberId === null) throw localError("signed_out", this.host);
    const answer = await this.host.signIn(await post<SignedPayload>("session/request"));
    const session = await post<Session>("session", answer);
    // Someone else has logged in from another tab, and this page is not theirs.
    if (session.member.id !== this.host.memberId) throw localError("signed_out", this.host);
    return session;
  }

  async #authorized(call: Call): Promise<Response> {
    const current = Date.now() < this.#renewAt ? this.session : undefined;
    const { token } = current ?? (await this.signIn());
    try {
      return await this.#fetch(call, token);
    } catch (error) {
      if (!(error instanceof FailureError) || error.failure.code !== "unauthorized") throw error;
      return this.#fetch(call, (await this.signIn()).token);
    }
  }

  async #fetch({ method, path, body, signal }: Call, token?: string): Promise<Response> {
    const url = new URL(`${this.host.serverUrl}/api/${path}`, location.href);
    url.searchParams.set("locale", this.host.locale);
    const reply = await this.host.fetch(url, {
      method,
      headers: {
        ...(token && { Authorization: `Bearer ${token}` }),
        ...(body && { "Content-Type": "application/json" }),
      },
      body: body && JSON.stringify(body),
      credentials: "omit",
      signal: signal ?? AbortSignal.timeout(REPLY_LIMIT_MS),
    });
    if (reply.ok) return reply;
    // A proxy in front of a stopped server answers with a page of its own.
    const { error } = (await reply.json()) as { error?: Problem };
    throw error?.message ? new FailureError(error) : localError("offline", this.host);
  }
}
