import type { OpenAI } from "openai";
import { following } from "../deadline";
import { GrowingText } from "../growing-text";
import type { Log } from "../log";
import type { ChatRequest } from "./chat";
import { faultFrom } from "./client";
import { ProviderFault } from "./faults";
import { type Meter, NO_USAGE, type Usage } from "./meter";
import { readReply } from "./reply-events";
import type { Route } from "./route";
import { ThinkFilter } from "./think-filter";
import { estimateTokens } from "./tokens";
import { Watchdog } from "./watchdog";
import type { Fields, Outcome, Progress } from "./wire";

export interface CallParts {
  client: OpenAI;
  route: Route;
  meter: Meter;
  log: Log;
}

export type Completed = Outcome & { text: string; usage: Usage };

const withoutPictures = (body: Fields): string =>
  JSON.stringify(body).replace(/(data:image\/\w+;base64,)[\w+/=]+/g, "$1…");

/**
 * Sends one request and reads its stream, charging the meter however it ends. It rejects with the
 * signal's reason, the meter's refusal or a `ProviderFault`.
 */
export function meteredCall(
  parts: CallParts,
  body: Fields,
  limit: Usage,
  request: ChatRequest,
): Promise<Completed> {
  return following([request.signal], (stall) => callUntil(stall, parts, body, limit, request));
}

async function callUntil(
  stall: AbortController,
  parts: CallParts,
  body: Fields,
  limit: Usage,
  request: ChatRequest,
): Promise<Completed> {
  const { client, route, meter, log } = parts;
  const { purpose, answerId, signal, background, onText } = request;
  signal.throwIfAborted();
  const settle = await meter.reserve({ model: route.model, purpose, answerId, limit, background });
  if (log.isLevelEnabled("debug")) {
    log.debug(
      { answerId, url: route.provider.url + route.format.path, body: withoutPictures(body) },
      "model request",
    );
  }

  const stopped = stall.signal;
  const watch = new Watchdog(route.firstTokenMs, () => stall.abort());
  const filter = new ThinkFilter();
  const [text, unshown] = [new GrowingText(), new GrowingText()];
  const produced = (): string => unshown.value + text.value;
  let [arrived, hidden] = ["", ""];
  let reported: Usage | undefined;
  let billed = true;

  // Each signal has a shape of its own on Node 20, which makes `aborted` slow to read.
  let isStopped = stopped.aborted;
  stopped.addEventListener("abort", () => (isStopped = true));

  const show = (delta: string): void => {
    if (!delta || isStopped) return;
    if (text.isEmpty) watch.allow(route.stallMs);
    text.add(delta);
    onText?.(delta);
  };
  // A busy server finds several tokens waiting, and passes them on for the cost of one.
  const passOn = (): void => {
    if (!arrived && !hidden) return;
    const delta = filter.push(arrived);
    // What the filter holds back is paid for too.
    unshown.add(hidden + arrived.slice(0, Math.max(0, arrived.length - delta.length)));
    arrived = hidden = "";
    watch.feed();
    show(delta);
  };
  const used = (): Usage => {
    if (reported?.inputTokens) return reported;
    const outputTokens = Math.min(estimateTokens(produced()), limit.outputTokens);
    return billed ? { inputTokens: limit.inputTokens, outputTokens } : NO_USAGE;
  };

  try {
    const response = await client
      .post(route.format.path, { body, stream: true, signal: stopped })
      .asResponse();
    const progress: Progress = {
      text: (delta) => (arrived += delta),
      hidden: (delta) => (hidden += delta),
      usage: (usage) => (reported = usage),
    };
    const outcome = await readReply(response, route.format, progress, passOn).finally(passOn);
    signal.throwIfAborted();
    if (!outcome) throw new ProviderFault("cut", "The stream ended early.");
    show(filter.end());
    return { ...outcome, text: text.value, usage: used() };
  } catch (error) {
    signal.throwIfAborted();
    if (stopped.aborted) throw new ProviderFault("stalled", "The model went silent.");
    const fault = faultFrom(error);
    billed = produced() !== "" || fault.kind === "cut";
    throw fault;
  } finally {
    watch.stop();
    await settle(used());
  }
}
