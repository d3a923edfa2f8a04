import type { CategoryPrompt, CategoryPromptPage } from "../../protocol/admin";
import type { toFailure } from "../client/failure";
import type { Docent } from "../docent";
import { CategoryEditor, type EditorParts, type Preview } from "./category-editor";
import { categoryForm } from "./category-form";
import { part } from "./controls";
import { element } from "../element";
import { guardUnsaved, type Router } from "./guard-unsaved";
import { loadPage } from "./load-page";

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

/** Discourse draws its whole form anew when a category is saved. Unsaved changes outlive that. */
const editors = new WeakMap<Docent, Map<number, CategoryEditor>>();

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
  const known = editors.get(docent) ?? new Map<number, CategoryEditor>();
  let isGone = false;
  let release: (() => void) | undefined;

  function draw(editor: CategoryEditor): void {
    editors.set(docent, known.set(categoryId, editor));
    const slot = element("div", { className: part("preview") });
    const form = categoryForm(editor, slot);
    editor.onChange = () => {
      if (isGone) return;
      form.update();
      show(editor.preview && { ...editor.preview, slot });
    };
    editor.onChange();
    root.replaceChildren(...form.nodes);
    const unguard = guardUnsaved(
      () => editor.isUnsaved,
      editor.page.texts.leave,
      router,
      () => editor.discard(),
    );
    release = () => {
      unguard();
      editor.stopPreview();
    };
  }

  const earlier = known.get(categoryId);
  if (earlier?.isUnsaved) draw(earlier);
  else
    release = loadPage<CategoryPromptPage>(root, parts, (page) =>
      draw(new CategoryEditor(page, parts)),
    );
  return () => {
    isGone = true;
    release?.();
    root.replaceChildren();
  };
}
