import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import type { SettingField, Site } from "../../protocol/admin";
import { helpOf, labelOf, optionLabel, toText } from "../state/setting-text";
import type { SettingsForm } from "../state/settings-form";
import { is, namesIn, typed } from "../templates";
import { t } from "../texts";

interface Signature {
  Args: { field: SettingField; form: SettingsForm; categories?: Site["categories"] };
}

/** One setting: its label and help, and the control for its kind. */
export default class Setting extends Component<Signature> {
  get text(): string {
    return this.args.form.textOf(this.args.field);
  }

  get defaultText(): string {
    return toText(this.args.field, this.args.field.default);
  }

  get fault(): string {
    const { field, form } = this.args;
    if (!form.contested.includes(field.name)) return form.faultOf(field);
    return t("settings.contested", { value: toText(field, field.value) || "–" });
  }

  get isMultiline(): boolean {
    return ["text", "lines", "json"].includes(this.args.field.kind);
  }

  change = (text: string): void => this.args.form.edit(this.args.field, text);
  type = (event: Event): void => this.change(typed(event));
  toggle = (): void => this.change(String(this.text !== "true"));
  holds = (value: string | number | boolean): boolean => namesIn(this.text).includes(String(value));

  toggleCategory = (id: number): void => {
    const others = namesIn(this.text).filter((each) => each !== String(id));
    this.change((this.holds(id) ? others : [...others, id]).join(", "));
  };

  <template>
    {{#let @field.name as |name|}}
      <div class="setting --{{@field.kind}}">
        <div>
          <label id="{{name}}-label" for={{name}}>{{labelOf name}}</label>
          <small id="{{name}}-help">{{helpOf name}}</small>
        </div>
        <div class="setting__control">
          {{#if (is @field.kind "switch")}}
            <input
              id={{name}}
              type="checkbox"
              role="switch"
              class="switch"
              aria-describedby="{{name}}-help"
              checked={{this.holds true}}
              {{on "change" this.toggle}}
            />
          {{else if (is @field.kind "choice")}}
            <select id={{name}} aria-describedby="{{name}}-help" {{on "change" this.type}}>
              {{#unless this.defaultText}}
                <option value="" selected={{is this.text ""}}>{{t "settings.unset"}}</option>
              {{/unless}}
              {{#each @field.options as |choice|}}
                <option value="{{choice}}" selected={{this.holds choice}}>{{optionLabel
                    name
                    choice
                  }}</option>
              {{/each}}
            </select>
          {{else if (is @field.kind "categories")}}
            <div class="setting__choices" role="group" aria-labelledby="{{name}}-label">
              {{#each @categories key="id" as |category|}}
                <label class="option">
                  <input
                    type="checkbox"
                    checked={{this.holds category.id}}
                    {{on "change" (fn this.toggleCategory category.id)}}
                  />
                  {{category.name}}
                </label>
              {{/each}}
            </div>
          {{else if this.isMultiline}}
            <textarea
              id={{name}}
              rows="3"
              dir="auto"
              aria-describedby="{{name}}-help"
              aria-invalid={{if this.fault "true"}}
              value={{this.text}}
              {{on "input" this.type}}
            ></textarea>
          {{else}}
            <input
              id={{name}}
              inputmode={{if (is @field.kind "number") "decimal"}}
              aria-describedby="{{name}}-help"
              aria-invalid={{if this.fault "true"}}
              value={{this.text}}
              {{on "input" this.type}}
            />
          {{/if}}
          <strong class="fault" role="alert">{{this.fault}}</strong>
          {{#unless (is this.text this.defaultText)}}
            <button
              type="button"
              class="link"
              aria-describedby="{{name}}-label"
              {{on "click" (fn this.change this.defaultText)}}
            >{{t "reset"}}</button>
          {{/unless}}
        </div>
      </div>
    {{/let}}
  </template>
}
