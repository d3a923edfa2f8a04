import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { COPIED_FOR_MS, copyText } from "../clipboard";
import type { Host } from "../host";
import type { AnswerState } from "../state/answer";
import IconButton from "./icon-button.gts";

const READY = { icon: "far-copy", labelKey: "answer.copy" };
const COPIED = { icon: "check", labelKey: "answer.copied" };
const FAILED = { icon: "circle-exclamation", labelKey: "answer.copy_failed" };

export default class CopyButton extends Component<{ Args: { host: Host; of: AnswerState } }> {
  @tracked look = READY;

  copy = async (): Promise<void> => {
    const { answer, sources } = this.args.of;
    // As link definitions, the addresses keep the citations working wherever the text is pasted.
    const links = sources.filter(({ cited, url }) => cited && url);
    const definitions = links.map(({ number, url }) => `[${number}]: ${url}`).join("\n");
    this.look = (await copyText(`${answer}\n\n${definitions}`.trim())) ? COPIED : FAILED;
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
