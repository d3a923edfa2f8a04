import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { modifier } from "ember-modifier";
import type { CategoryPromptArgs, ShownPreview } from "../admin/edit-category";
import { toFailure } from "../client/failure";
import { loadDeferred } from "../deferred-loader";
import { signIn } from "../parts/sign-in";
import Answer from "./answer.gts";

export interface CategoryPromptSignature {
  Element: HTMLElement;
  Args: CategoryPromptArgs;
}

/** How the bot replies to new topics in a category, with a preview. Only admins see it. */
export default class CategoryPrompt extends Component<CategoryPromptSignature> {
  @tracked preview: ShownPreview | undefined;

  edit = modifier((root: HTMLElement) => {
    const args = { ...this.args };
    const editing = loadDeferred(args.docent.host).then((deferred) =>
      deferred?.editCategory(root, args, toFailure, (preview) => (this.preview = preview)),
    );
    return () => void editing.then((end) => end?.());
  });

  <template>
    {{signIn @docent}}
    {{#if @docent.isAdmin}}
      <section class="docent-category-prompt" ...attributes {{this.edit}}></section>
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
