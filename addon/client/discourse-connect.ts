import type { SignedPayload } from "../../protocol/session";
import type { Host } from "../host";
import { localError } from "./failure";

/** Has a Discourse on this origin sign for the member whose cookie the browser holds. */
export async function signInAtForum(
  host: Pick<Host, "forumUrl" | "fetch" | "translate">,
  { sso, sig }: SignedPayload,
): Promise<SignedPayload> {
  const query = new URLSearchParams({ sso, sig });
  const response = await host.fetch(`${host.forumUrl}/session/sso_provider?${query}`, {
    headers: { "X-Requested-With": "XMLHttpRequest", Accept: "application/json" },
    redirect: "manual",
  });
  // These hold the member's email, and would send the next login to the Docent server.
  for (const name of ["destination_url", "sso_destination_url"]) {
    document.cookie = `${name}=; path=/; max-age=0`;
  }
  if (response.type === "opaqueredirect") throw localError("signed_out", host);
  if (!response.ok) throw localError("sign_in_failed", host);
  const { redirect_url: address } = (await response.json()) as { redirect_url: string };
  const answer = new URL(address).searchParams;
  return { sso: answer.get("sso") ?? "", sig: answer.get("sig") ?? "" };
}
