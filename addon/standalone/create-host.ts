import en from "../../locales/client.en.yml";
import ja from "../../locales/client.ja.yml";
import zhCN from "../../locales/client.zh_CN.yml";
import { browserDefaults } from "../browser-defaults";
import { signInAtForum } from "../client/discourse-connect";
import type { Host } from "../host";
import Icon from "./icon.gts";
import { translator } from "./translator";

const loadDeferred: Host["loadDeferred"] = () => import("../deferred");

async function highlight(block: HTMLElement): Promise<void> {
  const { default: highlighter } = await import("highlight.js/lib/common");
  const code = block.querySelector("code");
  const language = code?.className.replace("lang-", "");
  if (code && language && highlighter.getLanguage(language)) highlighter.highlightElement(code);
}

/** A host for any Ember app, in which whatever is left out has a default. */
export function createHost(parts: Partial<Host> = {}): Host {
  const locale = parts.locale ?? "en";
  const host: Host = {
    ...browserDefaults,
    serverUrl: location.origin,
    forumUrl: location.origin,
    locale,
    memberId: null,
    translate: translator(locale, { en, ja, zh_CN: zhCN }),
    signIn: (request) => signInAtForum(host, request),
    currentTopicId: () => undefined,
    navigate: (path) => location.assign(path),
    loadDeferred,
    highlight,
    Icon,
    ...parts,
  };
  return host;
}
