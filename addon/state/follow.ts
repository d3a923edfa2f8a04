import type { ExchangeEvent } from "../../protocol/events";
import type { Api, Call } from "../client/api";
import { type Failure, toFailure } from "../client/failure";
import type { ExchangeState } from "./exchange";

/** Pauses between attempts to resume: about a minute in all, enough for a server to restart. */
const RESUME_DELAYS_MS = [0, 500, 1000, 2000, 4000, 8000, 15_000, 15_000, 15_000];
/** A request that never got through is given back to the member sooner. */
const OPENING_DELAYS_MS = [300, 1000];

export function resumeCall({ id }: ExchangeState): Call {
  return { method: "GET", path: `exchanges/${id}/events` };
}

function pauseUnlessOnline(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener("online", wake);
      resolve();
    };
    const timer = setTimeout(wake, milliseconds);
    addEventListener("online", wake);
  });
}

interface Following {
  api: Api;
  exchange: ExchangeState;
  opening: Call;
  signal: AbortSignal;
  /** The server has the question. Called again after each resumption. */
  onAccepted: (conversationId: string) => void;
}

/** Reads an answer to its end, resuming when the connection drops. Returns what prevented that. */
export async function follow(following: Following): Promise<Failure | undefined> {
  const { api, exchange, signal, onAccepted } = following;
  let call = following.opening;
  let delays = [...(call.method === "GET" ? RESUME_DELAYS_MS : OPENING_DELAYS_MS)];

  const onEvent = (event: ExchangeEvent): void => {
    exchange.apply(event);
    if (event.type === "snapshot") onAccepted(event.exchange.conversationId);
    // Only progress renews the attempts, or a stream that always breaks at once would spin.
    if (event.type === "text" || call.method !== "GET") delays = [...RESUME_DELAYS_MS];
    if (call.method !== "GET") call = resumeCall(exchange);
  };

  while (!signal.aborted) {
    let error: unknown;
    await api.stream({ ...call, signal }, onEvent).catch((cause: unknown) => (error = cause));
    if (!exchange.isStreaming || signal.aborted) break;
    const failure = toFailure(error, api.host);
    const delay = delays.shift();
    if (failure.code !== "offline" || delay === undefined) return failure;
    exchange.isReconnecting = true;
    await pauseUnlessOnline(delay);
  }
  return undefined;
}
