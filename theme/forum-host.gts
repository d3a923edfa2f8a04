import type { TOC } from "@ember/component/template-only";
import I18n, { i18n } from "discourse-i18n";
import PluginOutlet from "discourse/components/plugin-outlet";
import icon from "discourse/helpers/d-icon";
import getURL from "discourse/lib/get-url";
import highlightSyntax from "discourse/lib/highlight-syntax";
import DiscourseURL from "discourse/lib/url";
import { browserDefaults } from "../addon/browser-defaults";
import { signInAtForum } from "../addon/client/discourse-connect";
import type { Host, IconSignature } from "../addon/host";
import type { PluginApi } from "./forum";

const Icon: TOC<IconSignature> = <template>{{icon @name}}</template>;

const withoutSlash = (address: string): string => address.trim().replace(/\/$/, "");

export function forumHost(api: PluginApi): Host {
  const { container } = api;
  const host: Host = {
    ...browserDefaults,
    serverUrl: withoutSlash(settings.server_url),
    forumUrl: withoutSlash(location.origin + getURL("/")),
    locale: I18n.currentLocale(),
    memberId: api.getCurrentUser()?.id ?? null,
    translate: (key, values) => i18n(themePrefix(key), { ...values }),
    signIn: (request) => signInAtForum(host, request),
    currentTopicId() {
      const isOnTopic = container.lookup("service:router").currentRouteName?.startsWith("topic.");
      return isOnTopic ? container.lookup("controller:topic").get("model")?.id : undefined;
    },
    navigate: (path) => DiscourseURL.routeTo(path),
    // Made absolute, since this module itself may come from a CDN.
    loadDeferred: () =>
      import(new URL(settings.theme_uploads_local.deferred, location.href).href) as ReturnType<
        Host["loadDeferred"]
      >,
    highlight: (block) =>
      highlightSyntax(
        block,
        container.lookup("service:site-settings"),
        container.lookup("service:session"),
      ),
    Icon,
    Outlet: PluginOutlet,
  };
  return host;
}
