import { concat, fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { faultOf, isConflict } from "../../addon/admin/faults";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Prompt, PromptChange } from "../../protocol/admin";
import type { Admin } from "../state/admin";
import { is, typed } from "../templates";
import { t, textOr, when } from "../texts";
import guard from "./guard";

interface Signature {
  Args: { admin: Admin; prompt: Prompt; reload: () => Promise<void> };
}

/** The prompts whose drafts staff get. Any other draft only waits. */
const TRIED = ["private", "public", "sources"];

export default class PromptEditor extends Component<Signature> {
  @tracked edited: string | undefined;
  @tracked done: PromptChange["action"] | undefined;

  saving = new ActionState();

  get stored(): string {
    return this.args.prompt.draft ?? this.args.prompt.text;
  }

  get text(): string {
    return this.edited ?? this.stored;
  }

  get isUnsaved(): boolean {
    return this.text !== this.stored;
  }

  get canBeTried(): boolean {
    return TRIED.includes(this.args.prompt.name);
  }

  get fault(): string {
    return faultOf(this.saving.failure, "prompts") || faultOf(this.saving.failure, "draftPrompts");
  }

  use = (text: string): void => {
    [this.edited, this.done] = [text, undefined];
  };

  edit = (event: Event): void => this.use(typed(event));

  save = async (action: PromptChange["action"]): Promise<void> => {
    const { admin, prompt, reload } = this.args;
    const { text } = this;
    const change: PromptChange = {
      action,
      text,
      expected: { text: prompt.text, draft: prompt.draft },
    };
    await this.saving.run(admin.host, async () => {
      await admin.tell("PUT", `prompts/${prompt.name}`, change);
      await reload();
      if (this.edited === text) this.edited = undefined;
      this.done = action;
    });
    if (!isConflict(this.saving.failure)) return;
    this.edited = text;
    await reload();
  };

  <template>
    <section class="card stack" {{guard this @admin}}>
      <label class="field">
        <b>{{textOr (concat "prompt_names." @prompt.name ".label") @prompt.name}}</b>
        <small>{{textOr (concat "prompt_names." @prompt.name ".help")}}
          {{t "prompts.placeholders" bot="%{bot}" forum="%{forum}"}}</small>
        <textarea
          name="prompt"
          rows="9"
          dir="auto"
          value={{this.text}}
          {{on "input" this.edit}}
        ></textarea>
        <strong class="fault">{{this.fault}}</strong>
      </label>
      <Notice @host={{@admin.host}} @failure={{this.saving.failure}} role="alert" />
      {{#if (isConflict this.saving.failure)}}
        <p class="quote" dir="auto"><b>{{t "category_prompt.theirs"}}</b><br />{{this.stored}}</p>
      {{/if}}
      {{#if @prompt.draft}}
        <p class="quote" dir="auto"><b>{{t "prompts.members_get"}}</b><br />{{@prompt.text}}</p>
      {{/if}}
      <div class="actions">
        <button
          type="button"
          class="docent-button --primary"
          {{on "click" (fn this.save "publish")}}
        >{{t "prompts.publish"}}</button>
        {{#if this.canBeTried}}
          <button type="button" class="docent-button" {{on "click" (fn this.save "draft")}}>{{t
              "prompts.draft"
            }}</button>
        {{/if}}
        {{#if @prompt.draft}}
          <button type="button" class="docent-button" {{on "click" (fn this.save "discard")}}>{{t
              "prompts.discard"
            }}</button>
        {{/if}}
        {{#unless (is this.text @prompt.default)}}
          <button
            type="button"
            class="docent-button --quiet"
            {{on "click" (fn this.use @prompt.default)}}
          >{{t "reset"}}</button>
        {{/unless}}
      </div>
      <p class="muted" role="status">{{if
          this.isUnsaved
          (t "unsaved")
          (if this.done (t (concat "prompts.after_" this.done)))
        }}</p>
    </section>
    {{#if @prompt.history}}
      <section class="card stack">
        <h2>{{t "prompts.history"}}</h2>
        <ol class="rows">
          {{#each @prompt.history as |version|}}
            <li class="version">
              <div>
                <small class="muted">{{when version.at}}
                  ·
                  {{if
                    version.username
                    (concat "@" version.username)
                    (t "prompts.outside")
                  }}</small>
                <p class="as-typed" dir="auto">{{version.text}}</p>
              </div>
              <button
                type="button"
                class="docent-button"
                {{on "click" (fn this.use version.text)}}
              >{{t "prompts.restore"}}</button>
            </li>
          {{/each}}
        </ol>
      </section>
    {{/if}}
  </template>
}
