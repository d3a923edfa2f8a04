import type { TOC } from "@ember/component/template-only";
import { concat, fn, get } from "@ember/helper";
import { on } from "@ember/modifier";
import { modifier } from "ember-modifier";
import type { CategoryPrompt as Value } from "../../protocol/admin";
import { CategoryEditor } from "../admin/category-editor";
import guardUnsaved, { type LeaveGuard } from "../admin/guard-unsaved";
import PromptPreview from "../admin/prompt-preview.gts";
import type { Docent } from "../docent";
import { signIn } from "../parts/sign-in";
import Notice from "./notice.gts";

export interface CategoryPromptSignature {
  Element: HTMLElement;
  Args: {
    docent: Docent;
    categoryId: number;
    /** Lets unsaved changes hold up the app's router. Reloading and closing are always guarded. */
    guard?: LeaveGuard;
    onSaved?: (saved: Value) => void;
  };
}

const MODES = ["off", "sourced", "always", "whisper"] as const;
const FIELDS = ["prompt", "persona"] as const;

const is = (a: string, b: string): boolean => a === b;
const editorOf = ({ api }: Docent, id: number): CategoryEditor => new CategoryEditor(api, id);
const stopOnLeave = modifier(
  (_: Element, [editor]: [CategoryEditor]) =>
    () =>
      editor.preview?.stop(),
);

/**
 * How the bot replies to new topics in a category, with a preview. Only admins see it. It has no
 * `form` and saves by itself, so that it can sit inside the forum's own.
 */
const CategoryPrompt: TOC<CategoryPromptSignature> = <template>
  {{signIn @docent}}
  {{#if @docent.session.member.admin}}
    {{#let (editorOf @docent @categoryId) as |editor|}}
      {{#if editor.page}}
        {{#let editor.page editor.page.texts as |page texts|}}
          <section
            class="docent-category-prompt"
            ...attributes
            {{guardUnsaved editor.isUnsaved texts.leave @guard}}
            {{stopOnLeave editor}}
          >
            <h3>{{texts.title}}</h3>
            <div role="radiogroup" aria-label={{texts.intro}}>
              {{#each MODES as |mode|}}
                <label class="docent-category-prompt__mode">
                  <input
                    type="radio"
                    name="docent-mode"
                    value={{mode}}
                    checked={{is mode editor.value.mode}}
                    {{on "change" (fn editor.edit "mode")}}
                  />
                  {{get texts mode}}
                </label>
              {{/each}}
              {{#if (is editor.value.mode "whisper")}}
                <small>{{unless page.canWhisper texts.whisper_needs}}</small>
              {{/if}}
            </div>
            {{#each FIELDS as |name|}}
              <label class="docent-category-prompt__field --{{name}}">
                <b>{{get texts name}}</b>
                <small>{{get texts (concat name "_help")}}</small>
                <textarea
                  name="docent-{{name}}"
                  dir="auto"
                  placeholder={{if (is name "prompt") page.defaultPrompt}}
                  value={{get editor.value name}}
                  {{on "input" (fn editor.edit name)}}
                ></textarea>
                <strong role="alert">{{editor.faultOf name}}</strong>
              </label>
            {{/each}}
            <PromptPreview @host={{@docent.host}} @editor={{editor}} @page={{page}} />
            <Notice @host={{@docent.host}} @failure={{editor.saving.failure}} role="alert" />
            {{#if editor.hasConflict}}
              <div class="docent-category-prompt__theirs">
                <b>{{texts.theirs}}</b>
                <p>{{get texts page.saved.mode}}</p>
                <p>{{page.saved.prompt}}</p>
                <p>{{page.saved.persona}}</p>
              </div>
            {{/if}}
            <div class="docent-category-prompt__row --actions">
              <button
                type="button"
                class="docent-button --primary"
                {{on "click" (fn editor.save @onSaved)}}
              >{{texts.save}}</button>
              {{#if editor.isUnsaved}}
                <button type="button" class="docent-button" {{on "click" editor.discard}}>
                  {{texts.discard}}
                </button>
              {{/if}}
              <small role="status">
                {{if editor.isUnsaved texts.unsaved (if editor.isSaved texts.saved)}}
              </small>
            </div>
          </section>
        {{/let}}
      {{else}}
        <Notice @host={{@docent.host}} @failure={{editor.loadFailure}} @onRetry={{editor.load}} />
      {{/if}}
    {{/let}}
  {{/if}}
</template>;

export default CategoryPrompt;
