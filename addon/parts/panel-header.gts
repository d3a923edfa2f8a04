import Component from "@glimmer/component";
import type { Docent } from "../docent";
import Avatar from "./avatar.gts";
import IconButton from "./icon-button.gts";
import Outlet from "./outlet.gts";

interface Signature {
  Args: { docent: Docent; canClose: boolean };
  Blocks: { default: [] };
}

export default class PanelHeader extends Component<Signature> {
  startAfresh = (): void => {
    const { panel } = this.args.docent;
    panel.switchTo();
    panel.focus();
  };

  toggleHistory = (): void => {
    const { panel } = this.args.docent;
    if (panel.showsHistory) panel.focus();
    else panel.showsHistory = true;
  };

  <template>
    <div class="docent-panel__header">
      <Avatar @docent={{@docent}} />
      <h2 class="docent-panel__title" dir="auto">{{@docent.botName}}</h2>
      <span class="docent-badge">{{@docent.host.translate "panel.ai"}}</span>
      <div class="docent-panel__controls">
        {{yield}}
        <Outlet @docent={{@docent}} @name="docent-panel-header" />
        {{#if @docent.hasAccess}}
          <IconButton
            class="docent-panel__new"
            @host={{@docent.host}}
            @icon="plus"
            @labelKey="panel.new"
            @onClick={{this.startAfresh}}
          />
          <IconButton
            class="docent-panel__history"
            aria-pressed={{if @docent.panel.showsHistory "true" "false"}}
            @host={{@docent.host}}
            @icon="clock-rotate-left"
            @labelKey="history.title"
            @onClick={{this.toggleHistory}}
          />
        {{/if}}
        {{#if @canClose}}<IconButton
            class="docent-panel__close"
            @host={{@docent.host}}
            @icon="xmark"
            @labelKey="panel.close"
            @onClick={{@docent.close}}
          />{{/if}}
      </div>
    </div>
  </template>
}
