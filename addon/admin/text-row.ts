import type { ServerText, TextsPage } from "../../protocol/admin";
import type { EditorParts } from "./category-editor";
import { button, say } from "./controls";
import { element } from "../element";
import { faultOf, isConflict } from "./faults";

export interface TextRow {
  node: HTMLElement;
  matches(locale: string, words: string): boolean;
  isUnsaved(): boolean;
}

export const textPart = (name: string): string => `docent-server-texts__${name}`;

/** One text in one language, which is saved on its own. */
export function textRow(
  loaded: ServerText,
  labels: TextsPage["labels"],
  { api, path, explain }: EditorParts,
): TextRow {
  const { locale, key } = loaded;
  let saved = loaded.text;
  let isSaving = false;
  const input = element("textarea", {
    value: saved ?? loaded.default,
    lang: locale.replace("_", "-"),
    dir: "auto",
    oninput: () => update(),
  });
  const save = button(labels.save, () => submit(input.value), "--primary");
  const reset = button(labels.reset, () => submit(loaded.default));
  const status = element("small", { role: "status" });
  const fault = element("strong", { role: "alert" });
  const isUnsaved = (): boolean => input.value !== (saved ?? loaded.default);

  function update(news = ""): void {
    save.hidden = !isUnsaved();
    reset.hidden = saved === null;
    say(status, news);
  }

  /** After a conflict the other version is shown, and only a second save replaces it. */
  async function explainFailure(error: unknown): Promise<string> {
    const failure = explain(error);
    if (!isConflict(failure)) return faultOf(failure, "texts") || failure.message;
    const { texts } = await api.json<TextsPage>({ method: "GET", path });
    saved = texts.find((text) => text.locale === locale && text.key === key)?.text ?? null;
    return `${failure.message} ${labels.theirs} ${saved ?? loaded.default}`;
  }

  async function submit(text: string): Promise<void> {
    if (isSaving) return;
    isSaving = true;
    const typed = input.value;
    const body = { text, expected: saved };
    say(fault);
    // The button that was pressed is about to be hidden.
    input.focus();
    try {
      saved = (
        await api.json<ServerText>({ method: "PUT", path: `${path}/${locale}/${key}`, body })
      ).text;
      if (input.value === typed) input.value = saved ?? loaded.default;
      update(labels.saved);
    } catch (error) {
      say(fault, await explainFailure(error).catch((cause: unknown) => explain(cause).message));
      update();
    }
    isSaving = false;
  }

  update();
  const name = key.replace(/^(server|console)\./, "");
  return {
    node: element(
      "div",
      { className: textPart("text") },
      element("label", {}, element("code", {}, name), input),
      element("div", { className: textPart("actions") }, save, reset, status, fault),
    ),
    matches: (language, words) =>
      language === locale &&
      `${name} ${input.value}`.toLowerCase().includes(words.trim().toLowerCase()),
    isUnsaved,
  };
}
