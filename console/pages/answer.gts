import { concat } from "@ember/helper";
import Component from "@glimmer/component";
import Answer from "../../addon/components/answer.gts";
import type { AnswerDetail } from "../../protocol/admin";
import CorrectionForm from "../parts/correction-form.gts";
import Loaded from "../parts/loaded.gts";
import Outcome from "../parts/outcome.gts";
import Trace from "../parts/trace.gts";
import { Remote } from "../state/remote";
import { count, dollars, duration, t, textOr, when } from "../texts";
import type { PageSignature } from "./page";

const nameOf = ({ id, username }: NonNullable<AnswerDetail["member"]>): string =>
  username ? `@${username}` : t("answer.member_number", { id });

/** What was searched for, as the stored question may end in a category's hidden prompt. */
function askedIn({ surface, steps, question }: AnswerDetail): string {
  const searched = steps.find(({ kind }) => kind === "search")?.input;
  const asked = surface === "panel" ? question : searched;
  return asked?.replace(/\s+/g, " ") ?? "";
}

export default class AnswerPage extends Component<PageSignature> {
  detail = new Remote<AnswerDetail>(
    this.args.admin,
    `answers/${encodeURIComponent(this.args.id ?? "-")}`,
  );

  <template>
    <h1>{{t "answer.title"}}</h1>
    <Loaded @admin={{@admin}} @remote={{this.detail}} as |answer|>
      <dl class="facts">
        <div><dt>{{t "answers.when"}}</dt><dd>{{when answer.at}}</dd></div>
        {{#if answer.member}}
          <div><dt>{{t "answer.member"}}</dt><dd>{{nameOf answer.member}}</dd></div>
        {{/if}}
        <div>
          <dt>{{t "answers.where"}}</dt>
          {{#let (textOr (concat "surfaces." answer.surface) answer.surface) as |surface|}}
            <dd>
              {{#if answer.url}}
                <a href={{answer.url}} target="_blank" rel="noopener noreferrer">{{surface}}</a>
              {{else}}
                {{surface}}
              {{/if}}
            </dd>
          {{/let}}
        </div>
        <div><dt>{{t "answers.first_word"}}</dt><dd>{{duration answer.firstWordMs}}</dd></div>
        <div><dt>{{t "answer.total"}}</dt><dd>{{duration answer.totalMs}}</dd></div>
        <div><dt>{{t "answer.tokens"}}</dt><dd>{{count answer.tokens}}</dd></div>
        {{#if answer.dollars}}
          <div><dt>{{t "overview.dollars"}}</dt><dd>{{dollars answer.dollars}}</dd></div>
        {{/if}}
      </dl>
      <section class="card stack">
        {{#if answer.question}}
          <p class="quote --question" dir="auto">{{answer.question}}</p>
        {{else}}
          <p class="muted">{{t "answer.no_text"}}</p>
        {{/if}}
        {{#if answer.answer}}
          <Answer @host={{@admin.host}} @text={{answer.answer}} @sources={{answer.sources}} />
        {{/if}}
        <div class="actions">
          <Outcome @answer={{answer}} />
          {{#if answer.problem}}<code>{{answer.problem}}</code>{{/if}}
        </div>
      </section>
      <section class="card stack">
        <div>
          <h2>{{t "answer.correct"}}</h2>
          <p class="muted">{{t "answer.correct_help"}}</p>
        </div>
        <CorrectionForm
          @admin={{@admin}}
          @answerId={{answer.id}}
          @question={{askedIn answer}}
          @correction={{answer.correction}}
          @onSaved={{this.detail.load}}
        />
      </section>
      {{#if answer.steps}}<Trace @answer={{answer}} />{{/if}}
    </Loaded>
  </template>
}
