// The parts of Discourse that the theme uses. The build refuses any import not declared here.

declare const settings: {
  server_url: string;
  button_icon: string;
  button_label: string;
  button_corner: "start" | "end";
  button_hidden_on: string;
  post_menu_button: boolean;
  theme_uploads_local: { deferred: string };
};

declare function themePrefix(key: string): string;

declare module "discourse-i18n" {
  export function i18n(key: string, values?: Record<string, string | number>): string;
  const I18n: { currentLocale(): string };
  export default I18n;
}

declare module "discourse/lib/api" {
  export function apiInitializer(callback: (api: import("./forum").PluginApi) => void): unknown;
}

declare module "discourse/lib/get-url" {
  export default function getURL(path: string): string;
}

declare module "discourse/lib/url" {
  const DiscourseURL: { routeTo(path: string): void };
  export default DiscourseURL;
}

declare module "discourse/lib/highlight-syntax" {
  export default function highlightSyntax(
    element: HTMLElement,
    siteSettings: unknown,
    session: unknown,
  ): Promise<void>;
}

declare module "discourse/helpers/d-icon" {
  export default function icon(name: string): string;
}

declare module "discourse/components/plugin-outlet" {
  const PluginOutlet: NonNullable<import("../addon/host").Host["Outlet"]>;
  export default PluginOutlet;
}
