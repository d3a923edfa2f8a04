import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { modifier } from "ember-modifier";
import type { Docent } from "../docent";
import { followEnd } from "../modifiers/deferred";
import Exchange from "../parts/exchange.gts";
import IconButton from "../parts/icon-button.gts";
import { signIn } from "../parts/sign-in";
import type { ExchangeState } from "../state/exchange";

export interface TranscriptSignature {
  Element: HTMLDivElement;
  Args: { docent: Docent };
  /** Adds to the buttons under each finished answer. */
  Blocks: { default: [exchange: ExchangeState] };
}

/**
 * A conversation is drawn from its end: two exchanges at first, or one whose answer has enough
 * characters to fill the panel, and then one in a frame.
 */
const FILLS_PANEL = 1000;

/** The open conversation, which follows new text while the reader is at its end. */
export default class Transcript extends Component<TranscriptSignature> {
  @tracked isFollowing = true;
  @tracked earliestAskedFor: ExchangeState | undefined;

  #viewport: HTMLElement | undefined;
  #last: ExchangeState | undefined;
  #earliestAtFirst: ExchangeState | undefined;

  get exchanges(): readonly ExchangeState[] {
    return this.args.docent.panel.conversation.exchanges;
  }

  get hiddenCount(): number {
    const { exchanges } = this;
    const known = [this.earliestAskedFor, this.#earliestAtFirst];
    const earliest = known.find((exchange) => exchange && exchanges.includes(exchange));
    if (earliest) return exchanges.indexOf(earliest);
    const drawnAtFirst = (exchanges.at(-1)?.answer.length ?? 0) > FILLS_PANEL ? 1 : 2;
    return Math.max(0, exchanges.length - drawnAtFirst);
  }

  get shown(): readonly ExchangeState[] {
    return this.exchanges.slice(this.hiddenCount);
  }

  showEarlier = (): void => {
    if (this.hiddenCount === 0) return;
    this.earliestAskedFor = this.exchanges[this.hiddenCount - 1];
  };

  jumpToEnd = (): void => {
    this.#viewport?.focus({ preventScroll: true });
    this.#viewport?.scrollTo(0, this.#viewport.scrollHeight);
  };

  showNewQuestions = modifier((viewport: HTMLElement) => {
    this.#viewport = viewport;
    this.#earliestAtFirst = this.shown[0];
    if (this.#last !== this.exchanges.at(-1)) viewport.scrollTop = viewport.scrollHeight;
    this.#last = this.exchanges.at(-1);
  });

  <template>
    {{signIn @docent}}
    <div class="docent-transcript" ...attributes>
      <div
        class="docent-transcript__viewport"
        role="log"
        aria-live="off"
        aria-label={{@docent.host.translate "transcript.label"}}
        tabindex="0"
        {{followEnd @docent.host this this.showEarlier}}
        {{this.showNewQuestions}}
      >
        <div class="docent-transcript__content">
          {{#if this.hiddenCount}}
            <button
              type="button"
              class="docent-button --quiet docent-transcript__earlier"
              {{on "click" this.showEarlier}}
            >{{@docent.host.translate "transcript.earlier"}}</button>
          {{/if}}
          {{#each this.shown as |exchange|}}
            <Exchange @docent={{@docent}} @exchange={{exchange}}>{{yield exchange}}</Exchange>
          {{/each}}
        </div>
      </div>
      {{#unless this.isFollowing}}
        <IconButton
          class="docent-transcript__jump"
          @host={{@docent.host}}
          @icon="arrow-down"
          @labelKey="transcript.jump"
          @onClick={{this.jumpToEnd}}
        />
      {{/unless}}
    </div>
  </template>
}
