import type { EditorParts } from "./category-editor";
import { button, notice } from "./controls";

/** Fetches an editor's data, with a way to try again if that fails. Returns the way to give up. */
export function loadPage<Page>(
  root: HTMLElement,
  { api, path, explain }: EditorParts,
  draw: (page: Page) => void,
): () => void {
  let isWanted = true;

  function offerRetry(error: unknown): void {
    const problem = notice();
    problem.append(explain(error).message, button(api.host.translate("answer.retry"), load));
    root.replaceChildren(problem);
  }

  function load(): void {
    api.json<Page>({ method: "GET", path }).then(
      (page) => {
        if (isWanted) draw(page);
        isWanted = false;
      },
      (error: unknown) => isWanted && offerRetry(error),
    );
  }

  load();
  return () => void (isWanted = false);
}
