import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import { onTestFinished } from "vitest";
import type { ChatRequest } from "../../../server/models/chat";
import { createChatModels } from "../../../server/models/chat-models";
import { Meter } from "../../../server/models/meter";
import { parseEnvironment } from "../../../server/settings/environment";
import { Settings } from "../../../server/settings/settings";
import { openStore } from "../../../server/store/store";
import { type Reply, startModel } from "../../support/model";

export const QUESTION: ChatRequest["messages"] = [
  { role: "system", content: "You are a forum's assistant." },
  { role: "user", content: "How do I reset my password?" },
];

export const LOOKUP = {
  name: "lookup",
  description: "Looks something up.",
  parameters: { type: "object", properties: { q: { type: "string" } } },
};

interface Options {
  settings?: Record<string, unknown>;
  fetch?: typeof fetch;
  level?: string;
}

const loopbackOnly: typeof fetch = (url, init) =>
  new URL(String(url)).hostname === "127.0.0.1"
    ? fetch(url, init)
    : Promise.reject(new Error(`A test tried to reach ${String(url)}`));

/** The models on a real store and meter, with retries that do not sleep. */
export async function openModels(variables: Record<string, string>, options: Options = {}) {
  const folder = mkdtempSync(join(tmpdir(), "docent-models-"));
  const store = await openStore({ DOCENT_DATA: folder });
  onTestFinished(async () => {
    await store.db.destroy();
    rmSync(folder, { recursive: true });
  });
  const settings = await Settings.open(store);
  await settings.update(options.settings ?? {});
  const environment = parseEnvironment(variables);
  const [alerts, waits, lines]: [string[][], number[], string[]] = [[], [], []];
  const log = pino({ level: options.level ?? "info" }, { write: (line) => lines.push(line) });
  const meter = new Meter(store, settings, log);
  const clock = { now: 0 };
  const models = createChatModels({
    environment,
    settings,
    meter,
    log,
    fetch: options.fetch ?? loopbackOnly,
    onAlert: (...alert) => alerts.push(alert),
    wait: async (ms) => void waits.push(ms),
    now: () => clock.now,
  });
  const shown: string[] = [];
  const chat = (request: Partial<ChatRequest> = {}) =>
    models.forTier("high")!.chat({
      messages: QUESTION,
      tools: [],
      purpose: "answer",
      signal: new AbortController().signal,
      onText: (delta) => shown.push(delta),
      ...request,
    });
  const charges = () => store.db.selectFrom("model_calls").selectAll().execute();
  return {
    store,
    settings,
    environment,
    meter,
    log,
    models,
    chat,
    shown,
    alerts,
    waits,
    lines,
    clock,
    charges,
  };
}

export async function startScripted(reply?: Reply) {
  const server = await startModel({ reply });
  onTestFinished(() => server.close());
  return server;
}

export async function openScripted(reply?: Reply, options?: Options) {
  const server = await startScripted(reply);
  const variables = { OPENAI_BASE_URL: server.url, DOCENT_MODEL: "scripted" };
  return { server, ...(await openModels(variables, options)) };
}
