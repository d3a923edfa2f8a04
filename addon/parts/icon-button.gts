import type { TOC } from "@ember/component/template-only";
import { on } from "@ember/modifier";
import type { Host } from "../host";

interface Signature {
  Element: HTMLButtonElement;
  Args: { host: Host; icon: string; labelKey: string; onClick: () => unknown };
}

const IconButton: TOC<Signature> = <template>
  <button
    type="button"
    class="docent-button --icon"
    title={{@host.translate @labelKey}}
    aria-label={{@host.translate @labelKey}}
    ...attributes
    {{on "click" @onClick}}
  ><@host.Icon @name={{@icon}} /></button>
</template>;

export default IconButton;
