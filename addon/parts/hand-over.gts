import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import Notice from "../components/notice.gts";
import type { Docent } from "../docent";
import focusOn from "../modifiers/focus-on";
import { ActionState } from "../state/action";
import Confirm from "./confirm.gts";

/** Asks first, because staff will get to read the conversation. */
export default class HandOver extends Component<{ Args: { docent: Docent } }> {
  @tracked isConfirming = false;
  @tracked wasCancelled = false;

  request = new ActionState();

  toggle = (): void => {
    this.wasCancelled = this.isConfirming;
    this.isConfirming = !this.isConfirming;
    this.request.dismiss();
  };

  handOver = async (): Promise<void> => {
    const { docent } = this.args;
    if (await this.request.run(docent.host, () => docent.handOver())) docent.close();
  };

  <template>
    {{#if this.isConfirming}}
      <Confirm
        @host={{@docent.host}}
        @question={{@docent.host.translate "hand_over.question"}}
        @confirmLabel={{@docent.host.translate
          (if this.request.isRunning "hand_over.sending" "hand_over.confirm")
        }}
        @onConfirm={{this.handOver}}
        @onCancel={{this.toggle}}
      />
      <Notice @host={{@docent.host}} @failure={{this.request.failure}} role="alert" />
    {{else}}
      <button
        type="button"
        class="docent-button --quiet docent-exchange__hand-over"
        {{on "click" this.toggle}}
        {{focusOn this.wasCancelled}}
      >
        <@docent.host.Icon @name="user" />
        {{@docent.host.translate "hand_over.label"}}
      </button>
    {{/if}}
  </template>
}
