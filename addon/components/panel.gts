import type { TOC } from "@ember/component/template-only";
import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import type { Docent } from "../docent";
import { fillScreen } from "../modifiers/deferred";
import dialog from "../modifiers/dialog";
import focusOn from "../modifiers/focus-on";
import IconButton from "../parts/icon-button.gts";
import PanelFooter from "../parts/panel-footer.gts";
import PanelHeader from "../parts/panel-header.gts";
import { signIn } from "../parts/sign-in";
import type { ExchangeState } from "../state/exchange";
import History from "./history.gts";
import Notice from "./notice.gts";
import Transcript from "./transcript.gts";
import Welcome from "./welcome.gts";

export interface PanelSignature {
  Element: HTMLDivElement;
  Args: {
    docent: Docent;
    /** Fill the parent element, always open, instead of floating in a corner. Default: false. */
    isEmbedded?: boolean;
  };
  Blocks: {
    /** Adds before the header's buttons. */
    header: [];
    /** Adds below the greeting of an empty conversation. */
    welcome: [];
    /** Adds to the buttons under each finished answer. */
    actions: [exchange: ExchangeState];
    /** Adds below the composer. */
    footer: [];
  };
}

/** The conversation with its header and composer. It shows while `docent.isOpen`. */
const Panel: TOC<PanelSignature> = <template>
  {{signIn @docent @isEmbedded}}
  {{#let @docent.host @docent.panel as |host panel|}}
    {{#if (if @isEmbedded true @docent.isOpen)}}
      <div
        class="docent-panel {{if @isEmbedded '--embedded'}} {{if panel.isAside 'is-aside'}}"
        role={{if @isEmbedded "group" "dialog"}}
        aria-label={{@docent.botName}}
        tabindex="-1"
        ...attributes
        {{dialog (unless @isEmbedded @docent.close)}}
        {{fillScreen host (unless @isEmbedded panel.setAside)}}
      >
        {{#if panel.isAside}}
          <div class="docent-panel__way-back">
            <button
              type="button"
              class="docent-button --quiet"
              {{on "click" (fn panel.setAside false)}}
            ><host.Icon @name="arrow-up" />{{host.translate "panel.back"}}</button>
            <IconButton
              @host={{host}}
              @icon="xmark"
              @labelKey="panel.close"
              @onClick={{panel.close}}
            />
          </div>
        {{/if}}
        <PanelHeader @docent={{@docent}} @canClose={{if @isEmbedded false true}}>
          {{yield to="header"}}
        </PanelHeader>
        {{#if @docent.hasAccess}}
          {{#if panel.showsHistory}}
            <History @docent={{@docent}} />
          {{else}}
            {{#if panel.conversation.isLoading}}
              <p class="docent-panel__status">{{host.translate "panel.loading"}}</p>
            {{else if panel.conversation.exchanges.length}}
              <Transcript @docent={{@docent}} as |exchange|>
                {{yield exchange to="actions"}}
              </Transcript>
            {{else}}
              <Welcome @docent={{@docent}}>{{yield to="welcome"}}</Welcome>
            {{/if}}
            <PanelFooter @docent={{@docent}}>{{yield to="footer"}}</PanelFooter>
          {{/if}}
        {{else}}
          <div class="docent-panel__status" tabindex="-1" {{focusOn panel.focusRequests}}>
            {{#if @docent.connectionFailure}}
              <Notice
                @host={{host}}
                @failure={{@docent.connectionFailure}}
                @onRetry={{if host.memberId @docent.connect}}
              />
            {{else}}
              {{host.translate
                (if
                  @docent.session
                  (if @docent.session.paused "panel.paused" "panel.no_access")
                  "panel.loading"
                )
              }}
            {{/if}}
          </div>
        {{/if}}
        <div class="docent-visually-hidden docent-panel__announcement" role="status">
          {{panel.announcement}}
        </div>
      </div>
    {{/if}}
  {{/let}}
</template>;

export default Panel;
