import type { TOC } from "@ember/component/template-only";
import { on } from "@ember/modifier";
import type { Host } from "../host";
import focusOn from "../modifiers/focus-on";

interface Signature {
  Args: {
    host: Host;
    question: string;
    confirmLabel: string;
    isDangerous?: boolean;
    onConfirm: () => unknown;
    onCancel: () => void;
  };
}

const Confirm: TOC<Signature> = <template>
  <div class="docent-confirm" role="group" aria-label={{@question}}>
    <span class="docent-confirm__question">{{@question}}</span>
    <span class="docent-confirm__buttons">
      <button
        type="button"
        class="docent-button docent-confirm__cancel"
        {{on "click" @onCancel}}
        {{focusOn true}}
      >{{@host.translate "panel.cancel"}}</button>
      <button
        type="button"
        class="docent-button docent-confirm__accept {{if @isDangerous '--danger' '--primary'}}"
        {{on "click" @onConfirm}}
      >{{@confirmLabel}}</button>
    </span>
  </div>
</template>;

export default Confirm;
