import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { CategoryPromptArgs, ShownPreview } from "../admin/edit-category";
import { toFailure } from "../client/failure";
import { editCategory } from "../modifiers/deferred";
import { signIn } from "../parts/sign-in";
import Answer from "./answer.gts";

export interface CategoryPromptSignature {
  Element: HTMLElement;
  Args: CategoryPromptArgs;
}

/** How the bot replies to new topics in a category, with a preview. Only admins see it. */
export default class CategoryPrompt extends Component<CategoryPromptSignature> {
  @tracked preview: ShownPreview | undefined;

  /** A copy, so that a change of any argument starts the editor anew. */
  get editing(): CategoryPromptArgs {
    return { ...this.args };
  }

  show = (preview: ShownPreview | undefined): void => void (this.preview = preview);

  <template>
    {{signIn @docent}}
    {{#if @docent.isAdmin}}
      <section
        class="docent-category-prompt"
        ...attributes
        {{editCategory @docent.host this.editing toFailure this.show}}
      ></section>
    {{/if}}
    {{#if this.preview}}
      {{#in-element this.preview.slot}}
        <Answer
          @host={{@docent.host}}
          @text={{this.preview.text}}
          @sources={{this.preview.sources}}
          @isStreaming={{this.preview.isStreaming}}
        />
      {{/in-element}}
    {{/if}}
  </template>
}
