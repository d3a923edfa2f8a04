import type { AskRequest } from "../../protocol/requests";
import type { Host } from "../host";

/** What a reload of this tab brings back. */
export interface TabState {
  isOpen?: boolean;
  draft?: string;
  conversationId?: string;
  unconfirmed?: AskRequest;
}

const TAB_KEY = "docent:tab";

const hiddenKey = ({ memberId }: Host): string => `docent:hidden:${memberId}`;

/** Storage that is blocked, full or garbled only costs what a reload would have restored. */
function tolerantly<Result>(use: () => Result): Result | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** Whatever another member left in this tab is wiped, unread. */
export function recallTab(host: Host): TabState {
  const recalled = tolerantly(() => {
    const storage = host.storage("tab");
    const saved = JSON.parse(storage.getItem(TAB_KEY) ?? "{}") as TabState & { memberId?: number };
    if (saved.memberId === host.memberId) return saved;
    storage.removeItem(TAB_KEY);
    return undefined;
  });
  return recalled ?? {};
}

export function rememberTab({ memberId, storage }: Host, state: TabState): void {
  if (memberId === null) return;
  tolerantly(() => storage("tab").setItem(TAB_KEY, JSON.stringify({ ...state, memberId })));
}

export function recallButtonHidden(host: Host): boolean {
  return Boolean(tolerantly(() => host.storage("device").getItem(hiddenKey(host))));
}

export function rememberButtonHidden(host: Host, isHidden: boolean): void {
  tolerantly(() => {
    if (isHidden) host.storage("device").setItem(hiddenKey(host), "1");
    else host.storage("device").removeItem(hiddenKey(host));
  });
}
