import { z } from "zod";
import { signedPayload } from "../../../protocol/requests";
import { deadlineIn } from "../../deadline";
import { ForumClient, ForumError } from "../../discourse/forum-client";
import { isSigned } from "../../discourse/signature";
import { AS_BOT } from "./access";
import { type DoctorParts, failed, ok, type Outcome } from "./finding";
import { callServer } from "./server";

const NAME = { name: "DOCENT_CONNECT_SECRET" };

/** A new server first reads the forum, whose minute of calls setup may have just used up. */
const PATIENCE_MS = 90_000;

const CODE_OF_STATUS: Partial<Record<number, string>> = {
  404: "sign_in_off",
  400: "sign_in_no_secret",
  422: "sign_in_no_secret",
};

/** With this header the forum gives its answer in the body, as it does to the theme. */
const fetchLikeTheTheme: typeof fetch = (url, init) => {
  const headers = new Headers(init?.headers);
  headers.set("x-requested-with", "XMLHttpRequest");
  return fetch(url, { ...init, headers });
};

/** Signs the bot in by the three calls that a member's browser makes. */
export async function checkSignIn(parts: DoctorParts): Promise<Outcome[]> {
  const { environment, forum } = parts;
  const secret = environment.DOCENT_CONNECT_SECRET;
  if (!secret) return [failed("not_set", NAME)];
  const { origin } = new URL(forum.url);
  const post = (path: string, body: object): Promise<Response> =>
    callServer(parts, path, {
      method: "POST",
      headers: { origin, "content-type": "application/json" },
      body: JSON.stringify(body),
      signal: deadlineIn(PATIENCE_MS),
    });

  const asked = await post("/api/session/request", {});
  // A server that was started before setup has no secret at all.
  if (asked.status === 500) return [failed("server_outdated", NAME)];
  if (!asked.ok) return [failed("route_blocked", { path: "/api", status: asked.status })];
  if (asked.headers.get("access-control-allow-origin") !== origin) {
    return [failed("sign_in_origin", { origin })];
  }
  const query = signedPayload.parse(await asked.json());
  if (!isSigned(query.sso, query.sig, secret)) return [failed("server_outdated", NAME)];

  try {
    const client = new ForumClient(forum.url, environment, fetchLikeTheTheme);
    const reply = z.object({ redirect_url: z.url() });
    const { redirect_url } = await client.get("/session/sso_provider", reply, { ...AS_BOT, query });
    const answer = Object.fromEntries(new URL(redirect_url).searchParams);
    const { status } = await post("/api/session", answer);
    return [status === 200 ? ok("sign_in_ok") : failed("sign_in_refused", { status })];
  } catch (error) {
    const code = error instanceof ForumError && CODE_OF_STATUS[error.status];
    if (!code) throw error;
    return [failed(code)];
  }
}
