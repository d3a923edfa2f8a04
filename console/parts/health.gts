import type { TOC } from "@ember/component/template-only";
import { concat } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Health } from "../../protocol/admin";
import type { Admin } from "../state/admin";
import { t, when } from "../texts";

/** The checks wait for webhooks and for slow models. */
const PATIENCE_MS = 300_000;

const spansOf = (text: string): { text: string; isCode: boolean }[] =>
  text.split("`").map((part, index) => ({ text: part, isCode: index % 2 === 1 }));

/** Findings put commands between backticks. */
const Spans: TOC<{ Args: { text: string } }> = <template>
  {{#each (spansOf @text) as |part|~}}
    {{#if part.isCode}}<code>{{part.text}}</code>{{else}}{{part.text}}{{/if}}
  {{~/each}}
</template>;

interface Signature {
  Args: { admin: Admin; health?: Health; onChecked: () => Promise<void> };
}

export default class HealthCard extends Component<Signature> {
  checking = new ActionState();

  check = (): Promise<boolean> => {
    const { admin } = this.args;
    return this.checking.run(admin.host, async () => {
      await admin.ask("POST", "health", {}, AbortSignal.timeout(PATIENCE_MS));
      await this.args.onChecked();
    });
  };

  <template>
    <section class="card stack health">
      <div class="heading">
        <div>
          <h2>{{t "health.title"}}</h2>
          <p class="muted" role="status">
            {{if @health (t "health.checked" time=(when @health.at)) (t "health.never")}}
            {{t "health.cost"}}
          </p>
        </div>
        <button type="button" class="docent-button" {{on "click" this.check}}>
          {{t (if this.checking.isRunning "health.running" "health.run")}}
        </button>
      </div>
      <Notice @host={{@admin.host}} @failure={{this.checking.failure}} role="alert" />
      {{#if @health}}
        <ul class="rows">
          {{#each @health.findings as |finding|}}
            <li class="health__finding">
              <span><span class="badge --{{finding.status}}">{{t
                    (concat "health." finding.status)
                  }}</span></span>
              <b>{{finding.title}}</b>
              <div><Spans @text={{finding.message}} />
                {{#if finding.fix}}<p class="muted"><Spans @text={{finding.fix}} /></p>{{/if}}</div>
            </li>
          {{/each}}
        </ul>
      {{/if}}
    </section>
  </template>
}
