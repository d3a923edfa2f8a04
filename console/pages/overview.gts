import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { modifier } from "ember-modifier";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { Overview } from "../../protocol/admin";
import Chart from "../parts/chart.gts";
import Gauges from "../parts/gauges.gts";
import Heading from "../parts/heading.gts";
import HealthCard from "../parts/health.gts";
import Loaded from "../parts/loaded.gts";
import { seriesOf } from "../parts/series";
import { Remote } from "../state/remote";
import { leaveToSignIn } from "../state/sign-in";
import { current, to } from "../templates";
import { t } from "../texts";
import type { PageSignature } from "./page";

const PERIODS = ["7", "30", "90"];
const REFRESH_MS = 10_000;

const isUnhealthy = ({ health }: Overview): boolean =>
  health?.findings.some(({ status }) => status === "failed") ?? false;

export default class OverviewPage extends Component<PageSignature> {
  days = PERIODS.find((days) => days === this.args.id) ?? "30";
  overview = new Remote<Overview>(this.args.admin, `overview?days=${this.days}`);
  switching = new ActionState();

  toggle = async (event: Event): Promise<void> => {
    // The switch moves when the server says so.
    event.preventDefault();
    const { admin } = this.args;
    await this.switching.run(admin.host, async () => {
      await admin.tell("PUT", "paused", { paused: !this.overview.value?.paused });
      await this.overview.load();
    });
  };

  keepFresh = modifier(() => {
    const timer = setInterval(() => {
      if (document.hidden || this.overview.failure) return;
      // This page holds nothing unsaved, so it can leave to sign in again.
      if (this.args.admin.isExpiring) leaveToSignIn();
      else void this.overview.load();
    }, REFRESH_MS);
    return () => clearInterval(timer);
  });

  <template>
    <Heading @page="overview" />
    <Loaded @admin={{@admin}} @remote={{this.overview}} as |overview|>
      <section class="card heading status {{if overview.paused 'is-paused'}}" {{this.keepFresh}}>
        <div role="status">
          <h2>{{t (if overview.paused "overview.paused" "overview.answering")}}</h2>
          <p class="muted">{{t
              (if overview.paused "overview.paused_help" "overview.answering_help")
            }}</p>
        </div>
        <label class="option">
          {{t "overview.pause"}}
          <input
            type="checkbox"
            role="switch"
            class="switch"
            checked={{overview.paused}}
            {{on "click" this.toggle}}
          />
        </label>
      </section>
      <Notice @host={{@admin.host}} @failure={{this.switching.failure}} role="alert" />
      {{#if (isUnhealthy overview)}}
        <p class="docent-notice">{{t "overview.unhealthy"}}</p>
      {{/if}}
      <Gauges @overview={{overview}} />
      <div class="heading">
        <h2>{{t "overview.activity"}}</h2>
        <nav class="tabs" aria-label={{t "overview.period"}}>
          {{#each PERIODS as |days|}}
            <a href={{to "overview" days}} aria-current={{current days this.days}}>{{t
                "overview.days"
                count=days
              }}</a>
          {{/each}}
        </nav>
      </div>
      <div class="tiles --wide">
        {{#each (seriesOf overview.days) key="title" as |series|}}
          <Chart @days={{overview.days}} @series={{series}} />
        {{/each}}
      </div>
      <HealthCard @admin={{@admin}} @health={{overview.health}} @onChecked={{this.overview.load}} />
    </Loaded>
  </template>
}
