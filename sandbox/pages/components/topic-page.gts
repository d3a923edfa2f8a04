import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { modifier } from "ember-modifier";
import AskAboutPost from "../../../addon/components/ask-about-post.gts";
import { awaitsAnswer } from "../../../addon/awaits-answer";
import LiveAnswer from "../../../addon/components/live-answer.gts";
import { get, post, typingIn, type Post, type Topic } from "../forum-api";
import { Polled } from "../polled";
import type { Site } from "../site";
import { t } from "../texts";
import CategoryLink from "./category-link.gts";
import Entry from "./entry.gts";
import PostForm, { type Fields } from "./post-form.gts";

const WHISPER = 4;

const scrollIfWanted = modifier((element, [number, wanted]: [number, number | undefined]): void => {
  if (number === wanted && number > 1) element.scrollIntoView();
});

const focusWhen = modifier((element: HTMLElement, [wanted]: [unknown]): void => {
  if (wanted) element.focus();
});

function tagOf({ post_type, accepted_answer }: Post): string | undefined {
  if (post_type === WHISPER) return t("whisper");
  return accepted_answer ? t("accepted") : undefined;
}

interface Signature {
  Args: { site: Site; topicId: number; postNumber?: number };
}

export default class TopicPage extends Component<Signature> {
  @tracked replyTo?: number;

  topic = new Polled(() => get<Topic>(`/t/${this.args.topicId}.json?print=true`));
  typing = new Polled(() => typingIn(`/discourse-presence/reply/${this.args.topicId}`));

  get posts(): Post[] {
    return this.topic.value?.post_stream.posts.filter(({ cooked }) => cooked) ?? [];
  }

  get lastPostNumber(): number {
    return this.posts.at(-1)?.post_number ?? 0;
  }

  get answerExpected(): boolean {
    const { session } = this.args.site.docent;
    const topic = this.topic.value;
    const isTyping = session && this.typing.value?.includes(session.bot.username);
    return isTyping || (topic !== undefined && awaitsAnswer(topic, this.posts, session));
  }

  get participants(): string | undefined {
    return this.topic.value?.details.allowed_users?.map(({ username }) => username).join(", ");
  }

  startReply = (postNumber: number): void => {
    this.replyTo = postNumber;
  };

  reply = async ({ raw }: Fields): Promise<void> => {
    const fields = { raw, topic_id: this.args.topicId, reply_to_post_number: this.replyTo };
    await post("/posts.json", fields);
    this.replyTo = undefined;
    await this.topic.refresh();
  };

  <template>
    <div class="topic" {{this.topic.whileShown}} {{this.typing.whileShown}}>
      {{#if this.topic.problem}}<p class="problem" role="alert">{{this.topic.problem}}</p>{{/if}}
      {{#if this.topic.value}}
        <h1>{{this.topic.value.title}}</h1>
        <p class="topic__place">
          <CategoryLink @site={{@site}} @id={{this.topic.value.category_id}} />
          {{this.participants}}
        </p>
        {{#each this.posts key="id" as |entry|}}
          <Entry
            class="--post"
            @user={{entry}}
            @time={{entry.created_at}}
            @cooked={{entry.cooked}}
            @tag={{tagOf entry}}
            {{scrollIfWanted entry.post_number @postNumber}}
          >
            <div class="entry__menu">
              <AskAboutPost
                @docent={{@site.docent}}
                @topicId={{@topicId}}
                @postNumber={{entry.post_number}}
              />
              <button
                type="button"
                class="button --flat"
                aria-label={{t "replying_to" number=entry.post_number}}
                {{on "click" (fn this.startReply entry.post_number)}}
              >{{t "reply"}}</button>
            </div>
          </Entry>
        {{/each}}
        <LiveAnswer
          @docent={{@site.docent}}
          @topicId={{@topicId}}
          @lastPostNumber={{this.lastPostNumber}}
          @expected={{this.answerExpected}}
          @onPosted={{this.topic.refresh}}
        />
        <p class="typing">{{if this.typing.value (t "typing" names=this.typing.value)}}</p>
        {{#if this.topic.value.details.can_create_post}}
          <PostForm @label={{t "reply"}} @send={{this.reply}}>
            <label>
              {{if this.replyTo (t "replying_to" number=this.replyTo) (t "reply")}}
              <textarea
                name="raw"
                rows="4"
                required
                placeholder={{t "reply_hint"}}
                {{focusWhen this.replyTo}}
              />
            </label>
          </PostForm>
        {{/if}}
      {{/if}}
    </div>
  </template>
}
