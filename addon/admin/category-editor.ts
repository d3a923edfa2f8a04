import type { CategoryPrompt, CategoryPromptPage, PreviewEvent } from "../../protocol/admin";
import type { Source } from "../../protocol/conversation";
import type { Api } from "../client/api";
import type { Failure } from "../client/failure";
import { isConflict } from "./faults";

export interface Preview {
  text: string;
  sources: readonly Source[];
  isStreaming: boolean;
  failure?: Failure;
}

export interface EditorParts {
  api: Api;
  path: string;
  explain: (error: unknown) => Failure;
  onSaved?: (saved: CategoryPrompt) => void;
}

/** One category's prompt, with the admin's unsaved changes on top. */
export class CategoryEditor {
  page: CategoryPromptPage;
  /** Why the last save failed. */
  failure: Failure | undefined;
  isSaved = false;
  preview: Preview | undefined;
  onChange = (): void => undefined;

  readonly #parts: EditorParts;
  #edits: Partial<CategoryPrompt> = {};
  #isSaving = false;
  #previewing = new AbortController();

  constructor(page: CategoryPromptPage, parts: EditorParts) {
    this.page = page;
    this.#parts = parts;
  }

  get value(): CategoryPrompt {
    return { ...this.page.saved, ...this.#edits };
  }

  get isUnsaved(): boolean {
    return JSON.stringify(this.value) !== JSON.stringify(this.page.saved);
  }

  edit(change: Partial<CategoryPrompt>): void {
    this.#edits = { ...this.#edits, ...change };
    this.onChange();
  }

  discard(): void {
    [this.#edits, this.failure, this.isSaved] = [{}, undefined, false];
    this.onChange();
  }

  /** After a conflict the other version is shown, and only a second save replaces it. */
  async save(): Promise<void> {
    if (this.#isSaving) return;
    const { api, path, explain, onSaved } = this.#parts;
    const [edits, body] = [this.#edits, { value: this.value, expected: this.page.saved }];
    [this.#isSaving, this.isSaved, this.failure] = [true, false, undefined];
    this.onChange();
    try {
      const saved = await api.json<CategoryPrompt>({ method: "PUT", path, body });
      [this.page, this.isSaved] = [{ ...this.page, saved }, true];
      if (this.#edits === edits) this.#edits = {};
      onSaved?.(saved);
    } catch (error) {
      this.failure = explain(error);
    }
    if (isConflict(this.failure)) {
      this.page = await api
        .json<CategoryPromptPage>({ method: "GET", path })
        .catch((error: unknown) => {
          this.failure = explain(error);
          return this.page;
        });
    }
    this.#isSaving = false;
    this.onChange();
  }

  async startPreview(topicId: number): Promise<void> {
    const { api, explain } = this.#parts;
    const { signal } = (this.#previewing = new AbortController());
    let preview: Preview = { text: "", sources: [], isStreaming: true };
    const show = (change: Partial<Preview>): void => {
      this.preview = preview = { ...preview, ...change };
      this.onChange();
    };
    const onEvent = (event: PreviewEvent): void => {
      if (event.type === "text") show({ text: preview.text + event.delta });
      if (event.type === "sources") show({ sources: event.sources });
      if (event.type !== "end") return;
      const text = event.isSilent ? this.page.texts.silent : event.text;
      show({ text, sources: event.sources, failure: event.problem, isStreaming: false });
    };
    show({});
    let cause: unknown;
    const body = { topicId, value: this.value };
    await api
      .stream({ method: "POST", path: "admin/previews", body, signal }, onEvent)
      .catch((error: unknown) => (cause = error));
    if (!preview.isStreaming) return;
    show({ isStreaming: false, failure: signal.aborted ? undefined : explain(cause) });
  }

  stopPreview(): void {
    this.#previewing.abort();
  }
}
