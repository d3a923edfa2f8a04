import type { TOC } from "@ember/component/template-only";
import { on } from "@ember/modifier";
import type { Failure } from "../client/failure";
import { formatTime } from "../format-time";
import type { Host } from "../host";

export interface NoticeSignature {
  Element: HTMLDivElement;
  Args: {
    host: Host;
    /** Nothing is shown without one. */
    failure: Failure | undefined;
    /** Adds a button to try again. */
    onRetry?: () => unknown;
  };
}

/** Says what went wrong, and when trying again can succeed. */
const Notice: TOC<NoticeSignature> = <template>
  {{#if @failure}}
    <div class="docent-notice" ...attributes>
      <@host.Icon @name="circle-exclamation" />
      <span class="docent-notice__text" dir="auto">
        {{@failure.message}}
        {{#if @failure.retryAt}}
          {{@host.translate "failure.retry_at" time=(formatTime @failure.retryAt @host.locale)}}
        {{/if}}
      </span>
      {{#if @onRetry}}
        <button type="button" class="docent-button docent-notice__retry" {{on "click" @onRetry}}>
          {{@host.translate "answer.retry"}}
        </button>
      {{/if}}
    </div>
  {{/if}}
</template>;

export default Notice;
