import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { faultOf } from "../../addon/admin/faults";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Correction } from "../../protocol/admin";
import type { Admin } from "../state/admin";
import { is, namesIn, submit, typed } from "../templates";
import { t } from "../texts";
import guard from "./guard";

interface Signature {
  Args: {
    admin: Admin;
    answerId: string;
    question: string | null;
    correction?: Correction;
    onSaved: () => unknown;
  };
}

type Fields = Record<"question" | "answer" | "audience" | "groups", string>;

const MAX_QUESTION_LENGTH = 300;

export default class CorrectionForm extends Component<Signature> {
  @tracked edits: Partial<Fields> = {};
  @tracked isSaved = false;

  saving = new ActionState();

  /** A new correction has no audience until the admin picks one. */
  get fields(): Fields {
    const { correction, question } = this.args;
    const isOpen = correction?.groups.includes("everyone");
    return {
      question: correction?.question ?? question?.slice(0, MAX_QUESTION_LENGTH) ?? "",
      answer: correction?.answer ?? "",
      audience: !correction ? "" : isOpen ? "everyone" : "groups",
      groups: correction && !isOpen ? correction.groups.join(", ") : "staff",
      ...this.edits,
    };
  }

  get isUnsaved(): boolean {
    return Object.keys(this.edits).length > 0;
  }

  edit = (name: keyof Fields, event: Event): void => {
    this.edits = { ...this.edits, [name]: typed(event) };
    this.isSaved = false;
  };

  save = async (): Promise<void> => {
    const { admin, answerId, onSaved } = this.args;
    const { question, answer, audience, groups } = this.fields;
    const body = {
      question,
      answer,
      groups: audience === "everyone" ? [audience] : namesIn(groups),
    };
    this.isSaved = await this.saving.run(admin.host, async () => {
      await admin.tell("PUT", `corrections/${encodeURIComponent(answerId)}`, body);
      await onSaved();
      this.edits = {};
    });
  };

  <template>
    <form class="stack" {{on "submit" (submit this.save)}} {{guard this @admin}}>
      <label class="field">
        <b>{{t "corrections.question"}}</b>
        <small>{{t "corrections.question_help"}}</small>
        <input
          name="question"
          required
          dir="auto"
          maxlength={{MAX_QUESTION_LENGTH}}
          value={{this.fields.question}}
          {{on "input" (fn this.edit "question")}}
        />
        <strong class="fault">{{faultOf this.saving.failure "question"}}</strong>
      </label>
      <label class="field">
        <b>{{t "corrections.answer"}}</b>
        <textarea
          name="answer"
          required
          rows="5"
          dir="auto"
          value={{this.fields.answer}}
          {{on "input" (fn this.edit "answer")}}
        ></textarea>
        <strong class="fault">{{faultOf this.saving.failure "answer"}}</strong>
      </label>
      <fieldset class="field">
        <legend>{{t "corrections.audience"}}</legend>
        <small>{{t "corrections.audience_help"}}</small>
        <label class="option">
          <input
            type="radio"
            name="audience"
            value="everyone"
            required
            checked={{is this.fields.audience "everyone"}}
            {{on "change" (fn this.edit "audience")}}
          />
          {{t "corrections.everyone"}}
        </label>
        <label class="option">
          <input
            type="radio"
            name="audience"
            value="groups"
            checked={{is this.fields.audience "groups"}}
            {{on "change" (fn this.edit "audience")}}
          />
          {{t "corrections.groups"}}
        </label>
        {{#if (is this.fields.audience "groups")}}
          <input
            name="groups"
            required
            aria-label={{t "corrections.groups"}}
            value={{this.fields.groups}}
            {{on "input" (fn this.edit "groups")}}
          />
        {{/if}}
        <strong class="fault">{{faultOf this.saving.failure "groups"}}</strong>
      </fieldset>
      <Notice @host={{@admin.host}} @failure={{this.saving.failure}} role="alert" />
      <div class="actions">
        <button type="submit" class="docent-button --primary">{{t "corrections.save"}}</button>
        <span class="muted" role="status">{{if this.isSaved (t "corrections.saved")}}</span>
      </div>
    </form>
  </template>
}
