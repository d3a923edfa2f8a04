import type { CategoryPrompt, CategoryPromptPage } from "../../protocol/admin";
import type { toFailure } from "../client/failure";
import type { Docent } from "../docent";
import { CategoryEditor, type EditorParts, type Preview } from "./category-editor";
import { categoryForm } from "./category-form";
import { button, element, notice, part } from "./element";
import { guardUnsaved, type Router } from "./guard-unsaved";

export interface CategoryPromptArgs {
  docent: Docent;
  categoryId: number;
  /** Lets unsaved changes hold up a change of page. Reloading and closing are always guarded. */
  router?: Router;
  onSaved?: (saved: CategoryPrompt) => void;
}

export interface ShownPreview extends Preview {
  slot: HTMLElement;
}

/**
 * Fills an element with a category's editor, and returns the way to take it down. It is plain DOM
 * because a theme can defer no template, and only admins need it. `explain` is passed in, as this
 * module's own copy would not know the page's errors.
 */
export function editCategory(
  root: HTMLElement,
  { docent, categoryId, router, onSaved }: CategoryPromptArgs,
  explain: typeof toFailure,
  show: (preview: ShownPreview | undefined) => void,
): () => void {
  const { api, host } = docent;
  const path = `admin/category-prompts/${categoryId}`;
  const parts: EditorParts = { api, path, onSaved, explain: (error) => explain(error, host) };
  let isGone = false;
  let release: (() => void) | undefined;

  function draw(page: CategoryPromptPage): void {
    const editor = new CategoryEditor(page, parts);
    const slot = element("div", { className: part("preview") });
    const form = categoryForm(editor, slot);
    editor.onChange = () => {
      if (isGone) return;
      form.update();
      show(editor.preview && { ...editor.preview, slot });
    };
    editor.onChange();
    root.replaceChildren(...form.nodes);
    const unguard = guardUnsaved(() => editor.isUnsaved, page.texts.leave, router);
    release = () => {
      unguard();
      editor.stopPreview();
    };
  }

  function offerRetry(error: unknown): void {
    const problem = notice();
    problem.append(parts.explain(error).message, button(host.translate("answer.retry"), load));
    root.replaceChildren(problem);
  }

  function load(): void {
    api.json<CategoryPromptPage>({ method: "GET", path }).then(
      (page) => isGone || release || draw(page),
      (error: unknown) => isGone || offerRetry(error),
    );
  }

  load();
  return () => {
    isGone = true;
    release?.();
    root.replaceChildren();
  };
}
