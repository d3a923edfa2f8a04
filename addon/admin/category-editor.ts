import { tracked } from "@glimmer/tracking";
import type { CategoryPrompt, CategoryPromptPage } from "../../protocol/admin";
import type { Api } from "../client/api";
import { type Failure, toFailure } from "../client/failure";
import { ActionState } from "../state/action";
import { faultOf, isConflict } from "./faults";
import { PreviewState } from "./preview";

/** One category's prompt, with the admin's unsaved changes on top. */
export class CategoryEditor {
  @tracked page: CategoryPromptPage | undefined;
  @tracked loadFailure: Failure | undefined;
  @tracked edits: Partial<CategoryPrompt> = {};
  @tracked preview: PreviewState | undefined;
  @tracked isSaved = false;

  readonly saving = new ActionState();
  readonly #api: Api;
  readonly #path: string;
  #topicId: number | undefined;

  constructor(api: Api, categoryId: number) {
    this.#api = api;
    this.#path = `admin/category-prompts/${categoryId}`;
    void this.load();
  }

  get value(): CategoryPrompt {
    return { mode: "off", prompt: "", persona: "", ...this.page?.saved, ...this.edits };
  }

  get isUnsaved(): boolean {
    return (
      !!this.page &&
      JSON.stringify(this.value) !== JSON.stringify({ ...this.value, ...this.page.saved })
    );
  }

  get hasConflict(): boolean {
    return isConflict(this.saving.failure);
  }

  faultOf = (name: string): string => faultOf(this.saving.failure ?? this.preview?.failure, name);

  load = async (): Promise<void> => {
    try {
      // Api reads its tracked session before it renews it, which must not happen during a render.
      await Promise.resolve();
      this.page = await this.#api.json({ method: "GET", path: this.#path });
    } catch (error) {
      this.loadFailure = toFailure(error, this.#api.host);
    }
  };

  edit = (name: keyof CategoryPrompt, { target }: Event): void => {
    this.edits = { ...this.edits, [name]: (target as HTMLInputElement).value };
    this.isSaved = false;
  };

  discard = (): void => {
    this.edits = {};
    this.saving.dismiss();
  };

  /** After a conflict the other version is shown, and only a second save replaces it. */
  save = async (onSaved?: (saved: CategoryPrompt) => void): Promise<void> => {
    const { page, value, edits } = this;
    this.isSaved = await this.saving.run(this.#api.host, async () => {
      const body = { value, expected: page?.saved };
      const saved = await this.#api.json<CategoryPrompt>({ method: "PUT", path: this.#path, body });
      this.page = page && { ...page, saved };
      if (this.edits === edits) this.edits = {};
      onSaved?.(saved);
    });
    if (this.hasConflict) await this.load();
  };

  chooseTopic = ({ target }: Event): void => {
    this.#topicId = Number((target as HTMLSelectElement).value);
  };

  togglePreview = (): void => {
    if (this.preview?.isStreaming) return this.preview.stop();
    const topicId = this.#topicId ?? this.page?.topics[0]?.id ?? 0;
    this.preview = new PreviewState();
    void this.preview.run(this.#api, { topicId, value: this.value });
  };
}
