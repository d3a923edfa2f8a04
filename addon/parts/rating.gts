import { fn } from "@ember/helper";
import Component from "@glimmer/component";
import Notice from "../components/notice.gts";
import type { Docent } from "../docent";
import { ActionState } from "../state/action";
import type { ExchangeState } from "../state/exchange";
import IconButton from "./icon-button.gts";

const THUMBS = [
  { value: 1, icon: "far-thumbs-up", labelKey: "answer.helpful" },
  { value: -1, icon: "far-thumbs-down", labelKey: "answer.unhelpful" },
] as const;

export default class Rating extends Component<{
  Args: { docent: Docent; exchange: ExchangeState };
}> {
  saving = new ActionState();

  isGiven = (thumb: 1 | -1): string => String(this.args.exchange.rating === thumb);

  /** The same thumb again takes it back. */
  give = (thumb: 1 | -1): Promise<boolean> =>
    this.saving.run(this.args.docent.host, async () => {
      const { docent, exchange } = this.args;
      const rating = exchange.rating === thumb ? undefined : thumb;
      const path = `exchanges/${exchange.id}/rating`;
      await docent.api.send({ method: "PUT", path, body: { rating: rating ?? null } });
      exchange.rating = rating;
    });

  <template>
    {{#each THUMBS as |thumb|}}
      <IconButton
        class="docent-exchange__thumb"
        aria-pressed={{this.isGiven thumb.value}}
        @host={{@docent.host}}
        @icon={{thumb.icon}}
        @labelKey={{thumb.labelKey}}
        @onClick={{fn this.give thumb.value}}
      />
    {{/each}}
    <Notice @host={{@docent.host}} @failure={{this.saving.failure}} role="alert" />
  </template>
}
