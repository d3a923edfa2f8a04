import Component from "@glimmer/component";
import { modifier } from "ember-modifier";
import type { Docent } from "../docent";
import Avatar from "../parts/avatar.gts";
import { signIn } from "../parts/sign-in";
import { LiveDraft, type PostedAnswer } from "../state/live-draft";
import Answer from "./answer.gts";

export interface LiveAnswerSignature {
  Element: HTMLDivElement;
  Args: {
    docent: Docent;
    topicId: number;
    /** The last post on the page. When it reaches the answer's own post, the draft gives way. */
    lastPostNumber: number;
    /**
     * The bot shows as typing, or has just been addressed. The server is called only when this
     * turns true, and for each new post while it stays so.
     */
    expected?: boolean;
    /** The class of a post's text, so that the draft is set in the same type. */
    textClass?: string;
    /** The answer has been posted, so load that post. */
    onPosted?: (posted: PostedAnswer) => void;
  };
}

/** The answer that the bot is writing, shown under the last post of a topic or message. */
export default class LiveAnswer extends Component<LiveAnswerSignature> {
  #draft: LiveDraft | undefined;

  get draft(): LiveDraft {
    const { docent, topicId } = this.args;
    return this.#draftFor(docent, topicId);
  }

  get isShown(): boolean {
    const { isActive, posted } = this.draft;
    return isActive && this.args.lastPostNumber < (posted?.postNumber ?? Infinity);
  }

  watch = modifier(() => {
    const { docent, lastPostNumber, expected = false } = this.args;
    // Without a session the reader is a visitor or the server is down, and neither gets a request.
    if (docent.session) this.draft.notice(lastPostNumber, expected);
  });

  override willDestroy(): void {
    super.willDestroy();
    this.#draft?.stop();
  }

  #draftFor({ api }: Docent, topicId: number): LiveDraft {
    if (this.#draft?.topicId === topicId) return this.#draft;
    this.#draft?.stop();
    return (this.#draft = new LiveDraft(api, topicId, (posted) => this.args.onPosted?.(posted)));
  }

  <template>
    {{signIn @docent}}
    <div class="docent-live-slot" ...attributes {{this.watch}}>
      {{#if this.isShown}}
        <article
          class="docent-live-answer {{if this.draft.isWhisper '--whisper'}}"
          aria-busy="true"
        >
          <div class="docent-live-answer__avatar"><Avatar @docent={{@docent}} /></div>
          <div class="docent-live-answer__body">
            <p class="docent-live-answer__byline">
              <span class="docent-live-answer__name">{{@docent.session.bot.username}}</span>
              <span class="docent-badge">{{@docent.host.translate "panel.ai"}}</span>
              {{#if this.draft.isWhisper}}
                <span class="docent-badge">{{@docent.host.translate "live.whisper"}}</span>
              {{/if}}
            </p>
            <Answer
              @host={{@docent.host}}
              @text={{this.draft.answer}}
              @sources={{this.draft.sources}}
              @activity={{this.draft.activity}}
              @isStreaming={{true}}
              @textClass={{@textClass}}
            />
          </div>
        </article>
      {{/if}}
    </div>
  </template>
}
