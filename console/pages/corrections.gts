import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Correction } from "../../protocol/admin";
import CorrectionForm from "../parts/correction-form.gts";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import { Remote } from "../state/remote";
import { is, to } from "../templates";
import { t, when } from "../texts";
import type { PageSignature } from "./page";

const audienceOf = ({ groups }: Correction): string =>
  groups.includes("everyone") ? t("corrections.everyone") : groups.join(", ");

export default class CorrectionsPage extends Component<PageSignature> {
  corrections = new Remote<Correction[]>(this.args.admin, "corrections");
  removing = new ActionState();

  finish = (): void => location.assign(to("corrections"));

  remove = async ({ answerId, question }: Correction): Promise<void> => {
    const { admin } = this.args;
    if (!confirm(t("corrections.confirm", { question }))) return;
    await this.removing.run(admin.host, async () => {
      await admin.tell("DELETE", `corrections/${encodeURIComponent(answerId)}`);
      await this.corrections.load();
    });
  };

  <template>
    <Heading @page="corrections" />
    <Notice @host={{@admin.host}} @failure={{this.removing.failure}} role="alert" />
    <Loaded @admin={{@admin}} @remote={{this.corrections}} as |corrections|>
      {{#each corrections key="answerId" as |correction|}}
        <section class="card stack correction">
          {{#if (is correction.answerId @id)}}
            <CorrectionForm
              @admin={{@admin}}
              @answerId={{correction.answerId}}
              @question={{correction.question}}
              @correction={{correction}}
              @onSaved={{this.finish}}
            />
          {{else}}
            <h2 dir="auto">{{correction.question}}</h2>
            <p class="as-typed" dir="auto">{{correction.answer}}</p>
            <div class="heading">
              <small class="muted">
                <span class="badge">{{audienceOf correction}}</span>
                @{{correction.username}}
                ·
                {{when correction.at}}
              </small>
              <div class="actions">
                <a class="docent-button" href={{to "corrections" correction.answerId}}>{{t
                    "corrections.edit"
                  }}</a>
                <button
                  type="button"
                  class="docent-button"
                  {{on "click" (fn this.remove correction)}}
                >{{t "corrections.delete"}}</button>
              </div>
            </div>
          {{/if}}
        </section>
      {{else}}
        <p class="card empty">{{t "corrections.none"}}</p>
      {{/each}}
    </Loaded>
  </template>
}
