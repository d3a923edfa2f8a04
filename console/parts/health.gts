import { concat } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Health } from "../../protocol/admin";
import type { Admin } from "../state/admin";
import { t, when } from "../texts";

/** The checks wait for webhooks and for slow models. */
const PATIENCE_MS = 300_000;

export default class HealthCard extends Component<{ Args: { admin: Admin; last?: Health } }> {
  @tracked fresh: Health | undefined;

  checking = new ActionState();

  get health(): Health | undefined {
    return this.fresh ?? this.args.last;
  }

  check = (): Promise<boolean> => {
    const { admin } = this.args;
    return this.checking.run(admin.host, async () => {
      this.fresh = await admin.ask("POST", "health", {}, AbortSignal.timeout(PATIENCE_MS));
    });
  };

  <template>
    <section class="card stack health">
      <div class="heading">
        <div>
          <h2>{{t "health.title"}}</h2>
          <p class="muted" role="status">
            {{if this.health (t "health.checked" time=(when this.health.at)) (t "health.never")}}
            {{t "health.cost"}}
          </p>
        </div>
        <button type="button" class="docent-button" {{on "click" this.check}}>
          {{t (if this.checking.isRunning "health.running" "health.run")}}
        </button>
      </div>
      <Notice @host={{@admin.host}} @failure={{this.checking.failure}} role="alert" />
      {{#if this.health}}
        <ul class="rows">
          {{#each this.health.findings as |finding|}}
            <li class="health__finding">
              <span><span class="badge --{{finding.status}}">{{t
                    (concat "health." finding.status)
                  }}</span></span>
              <b>{{finding.title}}</b>
              <div>{{finding.message}}
                {{#if finding.fix}}<p class="muted">{{finding.fix}}</p>{{/if}}</div>
            </li>
          {{/each}}
        </ul>
      {{/if}}
    </section>
  </template>
}
