import type { TOC } from "@ember/component/template-only";
import type { Activity } from "../../protocol/events";
import type { Host } from "../host";

export interface TypingIndicatorSignature {
  Element: HTMLDivElement;
  Args: {
    host: Host;
    /** What the bot is doing. Default: thinking. */
    activity?: { kind: Activity["kind"] | "reconnecting"; detail?: string };
  };
}

const labelKey = (kind = "thinking"): string => `activity.${kind}`;

const TypingIndicator: TOC<TypingIndicatorSignature> = <template>
  <div class="docent-typing" ...attributes>
    <span class="docent-typing__dots" aria-hidden="true"><i></i><i></i><i></i></span>
    {{@host.translate (labelKey @activity.kind)}}
    <span class="docent-typing__detail" dir="auto">{{@activity.detail}}</span>
  </div>
</template>;

export default TypingIndicator;
