import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { EventSourceParserStream } from "eventsource-parser/stream";
import type { ExchangeEvent, LiveEvent } from "../protocol/events";
import type { Session, SignedPayload } from "../protocol/session";
import type { Rig } from "./answer-rig";
import { BOT, type Forum } from "./installed";

/** Milliseconds to the first word and to the end, and whether the answer had sources. */
export interface Timing {
  firstWord: number;
  whole: number;
  sourced: boolean;
}

export interface Asker {
  panel(question: string): Promise<Timing>;
  /** Timed from the forum's acknowledgement of the member's post. */
  pm(question: string): Promise<Timing>;
}

async function timed(startedAt: number, response: Response): Promise<Timing> {
  if (!response.ok || !response.body) throw new Error(await response.text());
  const timing = { firstWord: NaN, whole: NaN, sourced: false };
  const messages = response.body
    .pipeThrough(new TextDecoderStream())
    .pipeThrough(new EventSourceParserStream());
  for (const reader = messages.getReader(); ;) {
    const { value } = await reader.read();
    if (!value) return timing;
    const event = JSON.parse(value.data) as ExchangeEvent | LiveEvent;
    const elapsed = performance.now() - startedAt;
    if ("sources" in event && event.sources.length > 0) timing.sourced = true;
    const hasText = event.type === "text" || (event.type === "draft" && event.answer !== "");
    if (hasText && Number.isNaN(timing.firstWord)) timing.firstWord = elapsed;
    if (event.type === "end" || event.type === "posted") timing.whole = elapsed;
  }
}

/** Asks as the forum's `admin`, through the same requests as the theme. */
export async function openAsker(forum: Forum, rig: Rig): Promise<Asker> {
  const json = { "content-type": "application/json" };
  async function callForum<T>(path: string, body?: object): Promise<T> {
    const headers = {
      ...json,
      "api-key": forum.adminKey,
      "api-username": "admin",
      "x-requested-with": "XMLHttpRequest",
    };
    const response = await fetch(forum.url + path, {
      method: body ? "POST" : "GET",
      headers,
      body: JSON.stringify(body),
    });
    if (response.ok) return (await response.json()) as T;
    if (response.status !== 429) throw new Error(`${path}: ${await response.text()}`);
    await sleep(Number(response.headers.get("retry-after")) * 1000);
    return callForum(path, body);
  }
  let token = "";
  const callDocent = (path: string, body?: object): Promise<Response> =>
    fetch(`${rig.url}/api${path}`, {
      method: body ? "POST" : "GET",
      headers: { ...json, authorization: `Bearer ${token}` },
      body: JSON.stringify(body),
    });

  const request = (await (await callDocent("/session/request", {})).json()) as SignedPayload;
  const query = new URLSearchParams({ ...request }).toString();
  const { redirect_url } = await callForum<{ redirect_url: string }>(
    `/session/sso_provider?${query}`,
  );
  const answer = Object.fromEntries(new URL(redirect_url).searchParams);
  ({ token } = (await (await callDocent("/session", answer)).json()) as Session);

  return {
    async panel(text) {
      const startedAt = performance.now();
      return timed(startedAt, await callDocent("/exchanges", { id: randomUUID(), text }));
    },
    async pm(raw) {
      const title = `A question ${randomUUID()}`;
      const message = {
        raw,
        title,
        archetype: "private_message",
        target_recipients: BOT,
        skip_validations: true,
      };
      const { topic_id } = await callForum<{ topic_id: number }>("/posts.json", message);
      const startedAt = performance.now();
      return timed(startedAt, await callDocent(`/topics/${topic_id}/live`));
    },
  };
}
