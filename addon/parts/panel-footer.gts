import Component from "@glimmer/component";
import Composer from "../components/composer.gts";
import Notice from "../components/notice.gts";
import type { Docent } from "../docent";
import type { Picture } from "../state/pictures";
import IconButton from "./icon-button.gts";
import Outlet from "./outlet.gts";
import Pictures from "./pictures.gts";
import QuotaLine from "./quota.gts";

interface Signature {
  Args: { docent: Docent };
  Blocks: { default: [] };
}

export default class PanelFooter extends Component<Signature> {
  /** Offered when a conversation failed to load. */
  get reload(): (() => Promise<void>) | undefined {
    const { conversation } = this.args.docent.panel;
    if (!conversation.id || conversation.exchanges.length > 0) return undefined;
    return () => conversation.load();
  }

  forgetPost = (): void => {
    const { panel } = this.args.docent;
    panel.post = undefined;
    panel.focus();
  };

  removePicture = (picture: Picture): void => {
    const { panel } = this.args.docent;
    panel.pictures.remove(picture);
    panel.focus();
  };

  <template>
    {{#let @docent.host @docent.panel as |host panel|}}
      <div class="docent-panel__footer">
        <Notice
          @host={{host}}
          @failure={{panel.conversation.failure}}
          @onRetry={{this.reload}}
          role="alert"
        />
        {{#if panel.post}}
          <div class="docent-panel__subject">
            {{host.translate "post.subject" number=panel.post.postNumber}}
            <IconButton
              @host={{host}}
              @icon="xmark"
              @labelKey="post.forget"
              @onClick={{this.forgetPost}}
            />
          </div>
        {{/if}}
        <Pictures
          @host={{host}}
          @pictures={{panel.pictures.list}}
          @onRemove={{this.removePicture}}
        />
        <Composer
          @host={{host}}
          @value={{panel.draft}}
          @maxLength={{@docent.session.maxQuestionLength}}
          @isBusy={{panel.conversation.isAnswering}}
          @focusCue={{panel.focusRequests}}
          @onInput={{panel.type}}
          @onFiles={{if @docent.session.canSeePictures panel.pictures.add}}
          @complaint={{panel.pictures.complaint}}
          @onSend={{panel.sendDraft}}
          @onStop={{panel.conversation.stop}}
        />
        <p class="docent-panel__caution">
          {{host.translate (if @docent.session.provider "panel.caution" "panel.no_model")}}
        </p>
        <QuotaLine @host={{host}} @quota={{@docent.session.quota}} />
        {{yield}}
        <Outlet @docent={{@docent}} @name="docent-panel-footer" />
      </div>
    {{/let}}
  </template>
}
