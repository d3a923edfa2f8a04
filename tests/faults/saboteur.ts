import { EventEmitter, once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ApiCall } from "../../sandbox/forum";
import type { TestForum } from "../support/forum";
import type { Script, ScriptedModel } from "../support/model";
import type { FlakyDatabase } from "./flaky-database";
import type { startFleet } from "./fleet";
import type { FAULTS } from "./plan";

type Fault = (typeof FAULTS)[number];

interface Targets {
  api: TestForum;
  model: ScriptedModel;
  database: FlakyDatabase;
  fleet: Awaited<ReturnType<typeof startFleet>>;
}

const CALLS_SPOILED = 12;

/** Gives the way to bring about a fault. Each strikes work that is under way. */
export function saboteur({ api, model, database, fleet }: Targets) {
  const armed = new Map<Fault, number>();
  const strikes = (fault: Fault) => {
    const left = armed.get(fault) ?? 0;
    armed.set(fault, Math.max(0, left - 1));
    return left > 0;
  };
  const moments = new EventEmitter().setMaxListeners(0);
  const failure = () => new Response("Bad gateway", { status: 502 });
  const isDocent = ({ key, method }: ApiCall) => (key ? key !== api.adminKey : method === "GET");
  const isReply = (call: ApiCall) =>
    isDocent(call) && /^\/(posts|chat\/\d+)\.json/.test(call.path) && call.method === "POST";

  const { controls } = api.sandbox!;
  controls.beforeRequest = async (call) => {
    if (isDocent(call) && strikes("forum stalls")) await sleep(3000);
    return isDocent(call) && strikes("forum fails") ? failure() : undefined;
  };
  controls.afterRequest = (call) => {
    if (!isReply(call)) return undefined;
    moments.emit("posted");
    return strikes("forum loses replies") ? failure() : undefined;
  };
  model.reply(async (): Promise<Script> => {
    // No two answers are alike, so the forum's own check for repeats cannot hide a double.
    const text = `Attempt ${model.requests.length} at an answer, in a few words.`;
    moments.emit("writing");
    if (strikes("model stalls")) await sleep(4000);
    if (strikes("model fails")) return { status: 500 };
    return { text, tokensPerSecond: 30, then: strikes("model cuts off") ? "cut" : undefined };
  });

  return async function inflict(fault: Fault, pick: number) {
    if (/^(forum|model)/.test(fault)) return void armed.set(fault, CALLS_SPOILED);
    await Promise.race([once(moments, pick % 2 ? "posted" : "writing"), sleep(5000)]);
    const lasting = sleep(500 + (pick % 1500));
    if (fault === "kill") fleet.signal(pick, "SIGKILL");
    else if (fault === "terminate") fleet.signal(pick, "SIGTERM");
    // Longer than a lease, so that it wakes to find its work taken over.
    else if (fault === "freeze") (await sleep(13_000, fleet.signal(pick, "SIGSTOP")))("SIGCONT");
    else await (fault === "database fails" ? database.fail(lasting) : database.stall(lasting));
  };
}
