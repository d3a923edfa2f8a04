import { z } from "zod";
import type { Citable } from "../../agent/evidence";
import { MANIFEST } from "../../package-root";
import { exposureOf } from "../privacy";
import type { ToolServices } from "../services";
import type { ToolContext } from "../tool";
import { MEGABYTE, readCapped } from "./capped-body";

export interface ServiceCall<T> {
  /** The service's name, for errors. They never hold the address, which can hold a key. */
  service: string;
  url: string;
  query?: Record<string, string | number | undefined>;
  headers?: Record<string, string>;
  body?: object;
  reply: z.ZodType<T>;
  /** The result for an HTTP 422, which is how some services say that they found nothing. */
  nothing?: T;
  signal: AbortSignal;
}

export const optionalText = z
  .string()
  .nullish()
  .transform((text) => text ?? "");

export const bearer = (key: string | undefined): Record<string, string> =>
  key ? { authorization: `Bearer ${key}` } : {};

/** One JSON call to a service that the admin has chosen, so its address is not guarded. */
export async function callService<T>(services: ToolServices, call: ServiceCall<T>): Promise<T> {
  const { fetch = globalThis.fetch, forum, log } = services;
  const { service, body, signal } = call;
  const url = new URL(call.url);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value) url.searchParams.set(name, String(value));
  }
  const failure = (reason: string): Error => {
    signal.throwIfAborted();
    log.warn({ service, reason }, "A tool's service failed");
    return new Error(`${service} ${reason}.`);
  };
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body: body && JSON.stringify(body),
    headers: {
      accept: "application/json",
      // Wikipedia wants the operator's address, and gives all who lack one a shared limit.
      "user-agent": `Docent/${MANIFEST.version} (${forum.url})`,
      ...(body && { "content-type": "application/json" }),
      ...call.headers,
    },
    signal,
  }).catch(() => Promise.reject(failure("cannot be reached")));
  const { bytes } = await readCapped(response, 10 * MEGABYTE);
  if (response.status === 422 && call.nothing) return call.nothing;
  if (!response.ok) throw failure(`answered HTTP ${response.status}`);
  try {
    return call.reply.parse(JSON.parse(bytes.toString()));
  } catch {
    throw failure("gave no usable reply");
  }
}

/** Makes search results numbered sources that can then be opened. */
export function citeResults(results: Citable[], context: ToolContext): string {
  const linked = results.filter(({ url }) => /^https?:\/\/[^\s<>]+$/.test(url)).slice(0, 5);
  for (const { url } of linked) exposureOf(context).results.add(url);
  const items = linked.map((item) => ({ ...item, title: item.title.slice(0, 200) || item.url }));
  return items.length > 0 ? context.cite(items) : "Nothing was found.";
}
