import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { Docent } from "../docent";
import { signIn } from "../parts/sign-in";
import { ActionState } from "../state/action";
import Notice from "./notice.gts";

export interface PreferencesSignature {
  Element: HTMLFieldSetElement;
  Args: { docent: Docent };
}

/** The member's own choices, each saved as it is made. */
export default class Preferences extends Component<PreferencesSignature> {
  @tracked isSaved = false;

  saving = new ActionState();

  hideButton = ({ target }: Event): void => {
    this.args.docent.setButtonHidden((target as HTMLInputElement).checked);
    this.isSaved = true;
  };

  optOut = async ({ target }: Event): Promise<void> => {
    const { docent } = this.args;
    const checkbox = target as HTMLInputElement;
    this.isSaved = false;
    this.isSaved = await this.saving.run(docent.host, () => docent.setOptedOut(checkbox.checked));
    checkbox.checked = docent.session?.optedOut ?? false;
  };

  <template>
    {{signIn @docent}}
    {{#if @docent.session}}
      {{#let @docent.host @docent.botName as |host name|}}
        <fieldset class="docent-preferences" ...attributes>
          <legend class="docent-preferences__title">{{name}}</legend>
          <label class="docent-preferences__option">
            <input
              type="checkbox"
              name="docent-opt-out"
              checked={{@docent.session.optedOut}}
              {{on "change" this.optOut}}
            />
            {{host.translate "preferences.opt_out" name=name}}
          </label>
          {{#if @docent.hasAccess}}
            <label class="docent-preferences__option">
              <input
                type="checkbox"
                name="docent-hide-button"
                checked={{@docent.isButtonHidden}}
                {{on "change" this.hideButton}}
              />
              {{host.translate "preferences.hide_button"}}
            </label>
          {{/if}}
          <p class="docent-preferences__status" role="status">
            {{host.translate (if this.isSaved "preferences.saved" "preferences.hint")}}
          </p>
          <Notice @host={{host}} @failure={{this.saving.failure}} role="alert" />
        </fieldset>
      {{/let}}
    {{/if}}
  </template>
}
