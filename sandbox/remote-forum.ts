import { z } from "zod";
import { UsageError } from "../server/failure";

const INFO_PATH = "/site/basic-info.json";
const basicInfo = z.object({ title: z.string(), login_required: z.boolean() });

/** The address of a Discourse that visitors can read, after any redirects. */
export async function findPublicForum(given: string): Promise<string> {
  const address = URL.parse(given.includes("://") ? given : `https://${given}`);
  if (!address?.protocol.startsWith("http")) throw new UsageError(`${given} is not a web address.`);
  // People paste the address of whichever page they have open.
  const base =
    address.origin + address.pathname.replace(/\/((t|c|u|latest|top|categories)(\/.*)?)?$/, "");

  const response = await fetch(base + INFO_PATH, {
    headers: { accept: "application/json", "user-agent": "Docent" },
    signal: AbortSignal.timeout(15_000),
  }).catch((error: unknown) => {
    const { message, cause } = error as Error;
    throw new UsageError(
      `Cannot reach ${base}: ${cause instanceof Error ? cause.message : message}`,
    );
  });
  const info = basicInfo.safeParse(await response.json().catch(() => undefined)).data;
  if (!info || !response.url.endsWith(INFO_PATH)) {
    throw new UsageError(`${base} does not answer as a Discourse does (HTTP ${response.status}).`);
  }
  if (info.login_required) {
    throw new UsageError(
      `${base} is for members only. Install Docent there with \`docent setup\`.`,
    );
  }
  return response.url.slice(0, -INFO_PATH.length);
}
