import { concat } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import { ANSWER_FILTERS, type AnswerPage } from "../../protocol/admin";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import Outcome from "../parts/outcome.gts";
import { Remote } from "../state/remote";
import { current, to } from "../templates";
import { duration, t, textOr, when } from "../texts";
import type { PageSignature } from "./page";

export default class AnswersPage extends Component<PageSignature> {
  filter = ANSWER_FILTERS.find((filter) => filter === this.args.id) ?? "all";
  /** In the address, so that Back from an answer returns to the same rows. */
  before = this.args.admin.router.parts[2];
  page = new Remote<AnswerPage>(
    this.args.admin,
    `answers?${new URLSearchParams({ filter: this.filter, ...(this.before && { before: this.before }) })}`,
  );
  exporting = new ActionState();

  download = (): Promise<boolean> => {
    const { admin } = this.args;
    return this.exporting.run(admin.host, async () => {
      const { path } = await admin.ask<{ path: string }>("POST", "exports", {
        filter: this.filter,
      });
      location.assign(path);
    });
  };

  <template>
    <Heading @page="answers">
      <button type="button" class="docent-button" {{on "click" this.download}}>{{t
          "answers.export"
        }}</button>
    </Heading>
    <Notice @host={{@admin.host}} @failure={{this.exporting.failure}} role="alert" />
    <nav class="tabs" aria-label={{t "answers.show"}}>
      {{#each ANSWER_FILTERS as |filter|}}
        <a href={{to "answers" filter}} aria-current={{current filter this.filter}}>{{t
            (concat "answers." filter)
          }}</a>
      {{/each}}
    </nav>
    <Loaded @admin={{@admin}} @remote={{this.page}} as |page|>
      {{#if page.answers}}
        <div class="card --flush">
          <table class="answers">
            <thead>
              <tr>
                <th>{{t "answers.question"}}</th>
                <th class="answers__outcome">{{t "answers.outcome"}}</th>
                <th class="answers__minor">{{t "answers.where"}}</th>
                <th class="answers__minor">{{t "answers.first_word"}}</th>
                <th class="answers__time">{{t "answers.when"}}</th>
              </tr>
            </thead>
            <tbody>
              {{#each page.answers key="id" as |answer|}}
                <tr>
                  <td><a href={{to "answer" answer.id}} dir="auto">{{if
                        answer.question
                        answer.question
                        (t "answers.no_text")
                      }}</a></td>
                  <td class="answers__outcome"><Outcome @answer={{answer}} /></td>
                  <td class="answers__minor">{{textOr
                      (concat "surfaces." answer.surface)
                      answer.surface
                    }}</td>
                  <td class="answers__minor">{{duration answer.firstWordMs}}</td>
                  <td class="answers__time">{{when answer.at}}</td>
                </tr>
              {{/each}}
            </tbody>
          </table>
        </div>
      {{else}}
        <p class="card empty">{{t "answers.none"}}</p>
      {{/if}}
      <div class="actions">
        {{#if this.before}}
          <a class="docent-button" href={{to "answers" this.filter}}>{{t "answers.newest"}}</a>
        {{/if}}
        {{#if page.next}}
          <a class="docent-button" href={{to "answers" this.filter page.next}}>{{t
              "answers.older"
            }}</a>
        {{/if}}
      </div>
    </Loaded>
  </template>
}
