import type { TOC } from "@ember/component/template-only";
import type { Docent } from "../docent";
import Launcher from "./launcher.gts";
import Panel, { type PanelSignature } from "./panel.gts";

export interface QuickChatSignature {
  Element: HTMLDivElement;
  Args: {
    docent: Docent;
    /** The button's icon. Blank shows the bot's avatar. Default: `robot`. */
    icon?: string;
    /** The button's label. */
    label?: string;
    /** Which bottom corner, in reading order. Default: `end`. */
    corner?: "start" | "end";
    /** Leave the button out, as on a page where it would be in the way. Default: false. */
    hidesButton?: boolean;
  };
  Blocks: PanelSignature["Blocks"];
}

/** The floating button and its panel. */
const QuickChat: TOC<QuickChatSignature> = <template>
  <div class="docent-quick-chat --{{if @corner @corner 'end'}}" ...attributes>
    {{#unless @hidesButton}}
      <Launcher @docent={{@docent}} @icon={{@icon}} @label={{@label}} />
    {{/unless}}
    <Panel @docent={{@docent}}>
      <:header>{{yield to="header"}}</:header>
      <:welcome>{{yield to="welcome"}}</:welcome>
      <:actions as |exchange|>{{yield exchange to="actions"}}</:actions>
      <:footer>{{yield to="footer"}}</:footer>
    </Panel>
  </div>
</template>;

export default QuickChat;
