import type { TOC } from "@ember/component/template-only";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import forumLinks from "../modifiers/forum-links";
import renderMarkdown from "../modifiers/render-markdown";

export interface StreamedMarkdownSignature {
  Element: HTMLDivElement;
  Args: {
    host: Host;
    /** Untrusted Markdown. HTML stays text, images become links, and unsafe links do nothing. */
    text: string;
    /** More text may follow, so half-written syntax is hidden. Default: false. */
    isStreaming?: boolean;
    /** `[n]` becomes a link when source n is here. */
    sources?: readonly Source[];
  };
}

const NO_SOURCES: readonly Source[] = [];

const StreamedMarkdown: TOC<StreamedMarkdownSignature> = <template>
  <div
    class="docent-markdown"
    dir="auto"
    ...attributes
    {{forumLinks @host}}
    {{renderMarkdown
      @host
      text=@text
      isStreaming=(if @isStreaming true false)
      sources=(if @sources @sources NO_SOURCES)
    }}
  ></div>
</template>;

export default StreamedMarkdown;
