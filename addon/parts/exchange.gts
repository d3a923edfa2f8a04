import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import Answer, { type AnswerSignature } from "../components/answer.gts";
import Notice from "../components/notice.gts";
import type { Docent } from "../docent";
import { cloakWhenFar } from "../modifiers/deferred";
import type { ExchangeState } from "../state/exchange";
import CopyButton from "./copy-button.gts";
import HandOver from "./hand-over.gts";
import IconButton from "./icon-button.gts";
import Outlet from "./outlet.gts";
import Pictures from "./pictures.gts";
import Rating from "./rating.gts";

interface Signature {
  Args: { docent: Docent; exchange: ExchangeState };
  Blocks: { default: [] };
}

export default class Exchange extends Component<Signature> {
  @tracked isCloaked = false;

  get isLast(): boolean {
    return this.args.docent.panel.conversation.exchanges.at(-1) === this.args.exchange;
  }

  get isDone(): boolean {
    return this.args.exchange.status === "done";
  }

  get wasStopped(): boolean {
    return this.args.exchange.status === "stopped";
  }

  get activity(): AnswerSignature["Args"]["activity"] {
    const { isReconnecting, activity } = this.args.exchange;
    return isReconnecting ? { kind: "reconnecting" } : activity;
  }

  setCloaked = (isCloaked: boolean): void => void (this.isCloaked = isCloaked);

  retry = (): Promise<void> => {
    const { panel } = this.args.docent;
    // The button is about to go, and would take the keyboard's place in the page with it.
    panel.focus();
    return panel.conversation.retry();
  };

  <template>
    {{#let @docent.host as |host|}}
      <article
        class="docent-exchange is-{{@exchange.status}}"
        {{cloakWhenFar host this.isCloaked this.setCloaked}}
      >
        {{#unless this.isCloaked}}
          <h3 class="docent-visually-hidden">{{host.translate "transcript.you"}}</h3>
          <Pictures @host={{host}} @pictures={{@exchange.pictures}} />
          <div class="docent-exchange__asked"><p
              class="docent-exchange__question"
              dir="auto"
            >{{@exchange.question}}</p></div>
          <h3 class="docent-visually-hidden">{{@docent.botName}}</h3>
          <Answer
            @host={{host}}
            @text={{@exchange.answer}}
            @sources={{@exchange.sources}}
            @isStreaming={{@exchange.isStreaming}}
            @activity={{this.activity}}
          />
          <Notice
            @host={{host}}
            @failure={{@exchange.problem}}
            @onRetry={{if this.isLast this.retry}}
          />
          {{#unless @exchange.isStreaming}}
            <div class="docent-exchange__actions">
              {{#if this.wasStopped}}
                <span class="docent-exchange__stopped">{{host.translate "answer.stopped"}}</span>
              {{/if}}
              {{#if @exchange.answer}}
                <CopyButton @host={{host}} @of={{@exchange}} />
              {{/if}}
              {{#if (unless @exchange.problem this.isLast)}}
                <IconButton
                  class="docent-exchange__retry"
                  @host={{host}}
                  @icon="rotate-right"
                  @labelKey="answer.retry"
                  @onClick={{this.retry}}
                />
              {{/if}}
              {{#if this.isDone}}<Rating @docent={{@docent}} @exchange={{@exchange}} />{{/if}}
              {{yield}}
              <Outlet @docent={{@docent}} @name="docent-answer-actions" @exchange={{@exchange}} />
              {{#if (if this.isLast @docent.session.canHandOver)}}
                <HandOver @docent={{@docent}} />
              {{/if}}
            </div>
          {{/unless}}
        {{/unless}}
      </article>
    {{/let}}
  </template>
}
