import type { TOC } from "@ember/component/template-only";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import { previewSources } from "../modifiers/deferred";
import forumLinks from "../modifiers/forum-links";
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

const isWorking = (text: string, activity: unknown): boolean => Boolean(activity) || !text.trim();

/** The bot's side of an exchange: what it is doing, its text, and its sources with previews. */
const Answer: TOC<AnswerSignature> = <template>
  <div
    class="docent-answer"
    ...attributes
    {{forumLinks @host}}
    {{previewSources @host @host @sources}}
  >
    <StreamedMarkdown
      class={{@textClass}}
      @host={{@host}}
      @text={{@text}}
      @isStreaming={{@isStreaming}}
      @sources={{@sources}}
    />
    {{#if @isStreaming}}
      {{#if (isWorking @text @activity)}}
        <TypingIndicator @host={{@host}} @activity={{@activity}} />
      {{/if}}
    {{else}}
      <Sources @host={{@host}} @sources={{@sources}} />
    {{/if}}
  </div>
</template>;

export default Answer;
