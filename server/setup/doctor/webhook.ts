import { setTimeout as sleep } from "node:timers/promises";
import { z } from "zod";
import { sign } from "../../discourse/signature";
import { readState } from "../../store/state";
import { pathOf } from "../bot-account";
import { AS_BOT } from "./access";
import { type DoctorParts, failed, ok, type Outcome } from "./finding";
import { callServer } from "./server";

const WAIT_MS = 20_000;
const POLL_MS = 50;

/** Tells a server with another secret from a forum that does not deliver. */
function ping(parts: DoctorParts, secret: string): Promise<Response> {
  const body = JSON.stringify({ ping: "OK" });
  const headers = {
    "content-type": "application/json",
    "x-discourse-event-signature": `sha256=${sign(body, secret)}`,
  };
  return callServer(parts, "/webhook", { method: "POST", headers, body });
}

/** The bot saves its profile unchanged, which makes the forum announce `user_updated`. */
export async function checkWebhook(parts: DoctorParts): Promise<Outcome[]> {
  const { environment, forum, webhookWaitMs = WAIT_MS } = parts;
  const secret = environment.DOCENT_WEBHOOK_SECRET;
  if (!secret) return [failed("not_set", { name: "DOCENT_WEBHOOK_SECRET" })];
  const { status } = await ping(parts, secret);
  if (status === 401) return [failed("server_outdated", { name: "DOCENT_WEBHOOK_SECRET" })];
  if (status !== 200) return [failed("route_blocked", { path: "/webhook", status })];

  const lastArrival = (): Promise<number | undefined> =>
    readState<number>(parts.store, "webhook:user");
  const before = await lastArrival();
  const profile = `${pathOf(environment.DOCENT_BOT_USERNAME)}.json`;
  await forum.request("PUT", profile, z.unknown(), { ...AS_BOT, body: {} });
  const deadline = Date.now() + webhookWaitMs;
  while (Date.now() < deadline) {
    if ((await lastArrival()) !== before) return [ok("webhook_ok")];
    await sleep(POLL_MS);
  }
  return [failed("webhook_lost", { seconds: webhookWaitMs / 1000, forum: forum.url })];
}
