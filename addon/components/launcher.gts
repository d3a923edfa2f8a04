import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import type { Docent } from "../docent";
import { loadDeferred } from "../deferred-loader";
import Avatar from "../parts/avatar.gts";
import { signIn } from "../parts/sign-in";
import { ActionState } from "../state/action";
import Notice from "./notice.gts";

export interface LauncherSignature {
  Element: HTMLButtonElement;
  Args: {
    docent: Docent;
    /** An icon name. Blank shows the bot's avatar. Default: `robot`. */
    icon?: string;
    /** Shown on hover and focus, and read out. Default: the text `launcher.label`. */
    label?: string;
  };
  /** Replaces the icon. */
  Blocks: { default: [] };
}

/** The quick-chat button. It shows once sign-in has found that the member may ask. */
export default class Launcher extends Component<LauncherSignature> {
  visit = new ActionState();

  get isShown(): boolean {
    const { hasAccess, isButtonHidden, session, panel } = this.args.docent;
    return hasAccess && !isButtonHidden && !panel.isAside && session?.quickChat !== "off";
  }

  get opensPanel(): boolean {
    return this.args.docent.session?.quickChat === "panel";
  }

  get isExpanded(): boolean {
    return this.opensPanel && this.args.docent.isOpen;
  }

  get icon(): string {
    return this.args.icon?.trim() ?? "robot";
  }

  get label(): string {
    const { docent, label } = this.args;
    return label || docent.host.translate("launcher.label", { name: docent.botName });
  }

  prepare = (): void => {
    if (this.opensPanel) void loadDeferred(this.args.docent.host);
  };

  activate = async (): Promise<void> => {
    const { docent } = this.args;
    if (this.isExpanded) docent.close();
    else if (this.opensPanel) await docent.open();
    else await this.visit.run(docent.host, () => docent.visitQuickChat());
  };

  <template>
    {{signIn @docent}}
    {{#if this.isShown}}
      <button
        type="button"
        class="docent-launcher {{if this.isExpanded 'is-open'}}"
        aria-expanded={{if this.opensPanel (if this.isExpanded "true" "false")}}
        aria-busy={{if this.visit.isRunning "true"}}
        ...attributes
        {{on "click" this.activate}}
        {{on "pointerenter" this.prepare}}
        {{on "blur" this.visit.dismiss}}
      >
        <span class="docent-launcher__label"><span>{{this.label}}</span></span>
        <span class="docent-launcher__icon">
          {{#if this.isExpanded}}
            <@docent.host.Icon @name="chevron-down" />
          {{else if (has-block)}}
            {{yield}}
          {{else if this.icon}}
            <@docent.host.Icon @name={{this.icon}} />
          {{else}}
            <Avatar @docent={{@docent}} />
          {{/if}}
        </span>
      </button>
      <Notice
        class="--floating"
        role="alert"
        @host={{@docent.host}}
        @failure={{this.visit.failure}}
      />
    {{/if}}
  </template>
}
