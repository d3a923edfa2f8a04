import type { SignedPayload } from "../../protocol/session";

const CHANNEL = "docent-console-sign-in";
const RENEWAL_LIMIT_MS = 25_000;

/** Goes through the forum and back. Browsers carry the page's fragment along redirects. */
export function leaveToSignIn(): void {
  location.replace(`sign-in${location.hash}`);
}

/** The forum's answer, if this page is to be the console. Otherwise the window is on its way. */
export function arrive(): SignedPayload | undefined {
  const query = new URLSearchParams(location.search);
  const [sso, sig] = [query.get("sso"), query.get("sig")];
  if (!sso || !sig) return void leaveToSignIn();
  // The answer holds the admin's email address, so it stays out of the history.
  history.replaceState(null, "", location.pathname + location.hash);
  if (!query.has("renew")) return { sso, sig };
  new BroadcastChannel(CHANNEL).postMessage({ sso, sig });
  return void close();
}

/**
 * Signs in again in a window that closes by itself, so that this page keeps its unsaved work and
 * the request that is waiting. Undefined if the browser blocks it, or the forum wants a login.
 */
export async function renewAside(): Promise<SignedPayload | undefined> {
  if (!open("sign-in?renew=1", "_blank", "popup,width=480,height=600")) return undefined;
  const channel = new BroadcastChannel(CHANNEL);
  return new Promise<SignedPayload | undefined>((resolve) => {
    channel.onmessage = ({ data }) => resolve(data as SignedPayload);
    setTimeout(resolve, RENEWAL_LIMIT_MS, undefined);
  }).finally(() => channel.close());
}

export function memberIdIn({ sso }: SignedPayload): number | null {
  try {
    return Number(new URLSearchParams(atob(sso)).get("external_id"));
  } catch {
    return null;
  }
}
