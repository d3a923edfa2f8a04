import type { TextsPage } from "../../protocol/admin";
import type { Api } from "../client/api";
import type { toFailure } from "../client/failure";
import type { EditorParts } from "./category-editor";
import { say } from "./controls";
import { element } from "../element";
import { guardUnsaved, type Router } from "./guard-unsaved";
import { loadPage } from "./load-page";
import { textPart, type TextRow, textRow } from "./text-row";

function languageName(locale: string): string {
  const tag = locale.replace("_CN", "-Hans");
  return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? locale;
}

function draw(root: HTMLElement, { locale, texts, labels }: TextsPage, rows: TextRow[]): void {
  const options = [...new Set(texts.map((text) => text.locale))].map(
    (code) => new Option(languageName(code), code, false, code === locale),
  );
  const language = element("select", { onchange: filter }, ...options);
  const words = element("input", { type: "search", oninput: filter });
  const list = element("div", { className: textPart("list") });
  const none = element("small", { role: "status" });

  function filter(): void {
    const shown = rows.filter((row) => row.matches(language.value, words.value));
    list.replaceChildren(...shown.map(({ node }) => node));
    say(none, shown.length > 0 ? "" : labels.none);
  }

  filter();
  root.replaceChildren(
    element("h2", { className: textPart("heading") }, labels.heading),
    element("small", {}, labels.help),
    element(
      "div",
      { className: textPart("filters") },
      element("label", {}, labels.language, language),
      element("label", {}, labels.filter, words),
    ),
    list,
    none,
  );
}

/** Fills an element with the editor of the server's texts, and returns the way to take it down. */
export function editTexts(
  root: HTMLElement,
  api: Api,
  explain: typeof toFailure,
  router: Router | undefined,
): () => void {
  const parts: EditorParts = {
    api,
    path: "admin/texts",
    explain: (error) => explain(error, api.host),
  };
  let unguard: (() => void) | undefined;
  const giveUp = loadPage<TextsPage>(root, parts, (page) => {
    const rows = page.texts.map((text) => textRow(text, page.labels, parts));
    draw(root, page, rows);
    unguard = guardUnsaved(() => rows.some((row) => row.isUnsaved()), page.labels.leave, router);
  });
  return () => {
    giveUp();
    unguard?.();
    root.replaceChildren();
  };
}
