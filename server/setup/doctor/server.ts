import { z } from "zod";
import { deadlineIn } from "../../deadline";
import { publicUrlOf } from "../../settings/environment";
import { isMixedContent } from "../addresses";
import { type DoctorParts, failed, ok, type Outcome, reasonOf } from "./finding";

const TIMEOUT_MS = 15_000;
const health = z.object({ name: z.literal("docent") });

/** Goes to the public address, through the proxy, as the forum and browsers do. */
export function callServer(
  { environment }: DoctorParts,
  path: string,
  init: RequestInit = {},
): Promise<Response> {
  const signal = init.signal ?? deadlineIn(TIMEOUT_MS);
  return fetch(publicUrlOf(environment) + path, { ...init, redirect: "manual", signal });
}

export async function checkServer(parts: DoctorParts): Promise<Outcome[]> {
  const url = publicUrlOf(parts.environment);
  if (isMixedContent({ forumUrl: parts.forum.url, serverUrl: url })) {
    return [failed("server_not_https", { url })];
  }
  try {
    const response = await callServer(parts, "/health");
    const body: unknown = await response.json().catch(() => undefined);
    if (health.safeParse(body).success) return [ok("server_ok", { url })];
    return [failed("server_is_other", { url, status: response.status })];
  } catch (error) {
    return [failed("server_unreachable", { url, reason: reasonOf(error) })];
  }
}
