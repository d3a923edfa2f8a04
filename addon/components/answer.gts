import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import { floatBeside, watchCitations } from "../modifiers/deferred";
import Sources from "./sources.gts";
import StreamedMarkdown from "./streamed-markdown.gts";
import TypingIndicator, { type TypingIndicatorSignature } from "./typing-indicator.gts";

export interface AnswerSignature {
  Element: HTMLDivElement;
  Args: {
    host: Host;
    /** Markdown. */
    text: string;
    /** Citations link to these at once. They are listed when the text is complete. */
    sources: readonly Source[];
    isStreaming?: boolean;
    /** A class for the text itself. */
    textClass?: string;
    activity?: TypingIndicatorSignature["Args"]["activity"];
  };
}

/** The bot's side of an exchange: what it is doing, its text, and its sources with previews. */
export default class Answer extends Component<AnswerSignature> {
  @tracked anchor: HTMLElement | undefined;

  get isWorking(): boolean {
    const { isStreaming = false, activity, text } = this.args;
    return isStreaming && (activity !== undefined || !text.trim());
  }

  get preview(): { anchor: HTMLElement; source: Source } | undefined {
    const { anchor } = this;
    if (!anchor) return undefined;
    const number = Number(anchor.dataset["source"]);
    const source = this.args.sources.find((candidate) => candidate.number === number);
    return source && { anchor, source };
  }

  pointAt = (anchor: HTMLElement | undefined): void => {
    this.anchor = anchor;
  };

  <template>
    <div class="docent-answer" ...attributes {{watchCitations @host this.pointAt}}>
      <StreamedMarkdown
        class={{@textClass}}
        @host={{@host}}
        @text={{@text}}
        @isStreaming={{@isStreaming}}
        @sources={{@sources}}
      />
      {{#if this.isWorking}}
        <TypingIndicator @host={{@host}} @activity={{@activity}} />
      {{/if}}
      {{#unless @isStreaming}}
        <Sources @host={{@host}} @sources={{@sources}} />
      {{/unless}}
      {{#if this.preview}}
        <div class="docent-preview" popover="manual" {{floatBeside @host this.preview.anchor}}>
          <p class="docent-preview__title" dir="auto">{{this.preview.source.title}}</p>
          <p class="docent-preview__excerpt" dir="auto">{{this.preview.source.excerpt}}</p>
        </div>
      {{/if}}
    </div>
  </template>
}
