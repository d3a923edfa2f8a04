import type { ComponentLike } from "@glint/template";
import type { SignedPayload } from "../protocol/session";
import type * as Deferred from "./deferred";

export type Translate = (key: string, values?: Record<string, string | number>) => string;

export interface IconSignature {
  Args: {
    /** A Font Awesome name, as Discourse uses them. */
    name: string;
  };
}

export interface OutletSignature {
  Args: { name: string; outletArgs: Record<string, unknown> };
}

/** All that the addon needs from the forum around it. `createHost` has a default for each part. */
export interface Host {
  /** The Docent server, without a trailing slash. */
  serverUrl: string;
  /** The forum's absolute address, without a trailing slash. Links below it go to `navigate`. */
  forumUrl: string;
  /** In Discourse's spelling, such as `zh_CN`. */
  locale: string;
  /** Null for a visitor, on whose behalf the server is never called. */
  memberId: number | null;
  /** Keys are those of `locales/client.en.yml`. */
  translate: Translate;
  /** Has the forum answer the server's DiscourseConnect request for the signed-in member. */
  signIn: (request: SignedPayload) => Promise<SignedPayload>;
  /** The topic on screen. Read tracked state here, and the panel follows it. */
  currentTopicId: () => number | undefined;
  /** Goes to a path on the forum's origin without a page load. */
  navigate: (path: string) => void;
  fetch: typeof fetch;
  /** A tab keeps the draft and the open conversation; a device, whether the button is hidden. */
  storage: (scope: "tab" | "device") => Pick<Storage, "getItem" | "setItem" | "removeItem">;
  /** Called when the Markdown renderer is first needed, to keep it out of the page's own bundle. */
  loadDeferred: () => Promise<typeof Deferred>;
  /** Colours the finished `pre > code.lang-*` inside this element. */
  highlight: (block: HTMLElement) => Promise<void>;
  Icon: ComponentLike<IconSignature>;
  /** Renders a named extension point. */
  Outlet?: ComponentLike<OutletSignature>;
}
