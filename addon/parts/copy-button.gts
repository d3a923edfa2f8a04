import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { COPIED_FOR_MS } from "../clipboard";
import { loadedDeferred } from "../deferred-loader";
import type { Host } from "../host";
import type { AnswerState } from "../state/answer";
import IconButton from "./icon-button.gts";

const READY = { icon: "far-copy", labelKey: "answer.copy" };
const COPIED = { icon: "check", labelKey: "answer.copied" };
const FAILED = { icon: "circle-exclamation", labelKey: "answer.copy_failed" };

export default class CopyButton extends Component<{ Args: { host: Host; of: AnswerState } }> {
  @tracked look = READY;

  copy = async (): Promise<void> => {
    const { host, of: answer } = this.args;
    this.look = (await loadedDeferred(host)?.copyAnswer(answer)) ? COPIED : FAILED;
    setTimeout(() => (this.look = READY), COPIED_FOR_MS);
  };

  <template>
    <IconButton
      class="docent-exchange__copy"
      @host={{@host}}
      @icon={{this.look.icon}}
      @labelKey={{this.look.labelKey}}
      @onClick={{this.copy}}
    />
  </template>
}
