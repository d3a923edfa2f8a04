import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import Notice from "../../addon/components/notice.gts";
import { ActionState } from "../../addon/state/action";
import type { MemberQuota } from "../../protocol/admin";
import type { Admin } from "../state/admin";
import { submit, typed } from "../templates";
import { count, t, when } from "../texts";

function describe({ username, tier, quota }: MemberQuota): string {
  if (!quota) return t("quota.no_access", { username });
  const { unit, left, limit, resetsAt } = quota;
  const values = { left: count(left), limit: count(limit), time: when(resetsAt) };
  return t(`quota.${unit}`, { username, tier: t(`groups.access_${tier}`), ...values });
}

export default class MemberQuotaCard extends Component<{ Args: { admin: Admin } }> {
  @tracked found: MemberQuota | undefined;

  username = "";
  asking = new ActionState();

  type = (event: Event): void => {
    this.username = typed(event);
  };

  lookUp = (): Promise<boolean> =>
    this.asking.run(this.args.admin.host, async () => {
      this.found = undefined;
      this.found = await this.args.admin.get(`quotas/${encodeURIComponent(this.username)}`);
    });

  reset = (username: string): Promise<boolean> =>
    this.asking.run(this.args.admin.host, async () => {
      this.found = await this.args.admin.ask("DELETE", `quotas/${encodeURIComponent(username)}`);
    });

  <template>
    <form class="card stack quota" {{on "submit" (submit this.lookUp)}}>
      <h2>{{t "quota.title"}}</h2>
      <div class="actions">
        <input
          name="username"
          required
          aria-label={{t "quota.username"}}
          placeholder={{t "quota.username"}}
          {{on "input" this.type}}
        />
        <button type="submit" class="docent-button">{{t "quota.look_up"}}</button>
      </div>
      <Notice @host={{@admin.host}} @failure={{this.asking.failure}} role="alert" />
      {{#if this.found}}
        <div class="heading">
          <p role="status">{{describe this.found}}</p>
          {{#if this.found.quota}}
            <button
              type="button"
              class="docent-button"
              {{on "click" (fn this.reset this.found.username)}}
            >{{t "quota.reset"}}</button>
          {{/if}}
        </div>
      {{/if}}
    </form>
  </template>
}
