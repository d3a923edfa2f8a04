import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { ComponentLike } from "@glint/template";
import { modifier } from "ember-modifier";
import { awaitsAnswer } from "../../addon/awaits-answer";
import LiveAnswer from "../../addon/components/live-answer.gts";
import type { Docent } from "../../addon/docent";
import type { PostedAnswer } from "../../addon/state/live-draft";
import type { PluginApi, Post, PresenceChannel, Topic } from "../forum";

interface Signature {
  Args: { outletArgs: { model: Topic } };
}

export function liveAnswerConnector(api: PluginApi, docent: Docent): ComponentLike<Signature> {
  class Connector extends Component<Signature> {
    @tracked presence: PresenceChannel | undefined;
    /** Right below the posts. The outlet itself comes after the topic's map and timers. */
    @tracked slot: Element | null = null;

    get topic(): Topic {
      return this.args.outletArgs.model;
    }

    /** A post that is still being saved has the id -1. */
    get posts(): Post[] {
      return this.topic.postStream.get("posts.[]").filter((post) => post.get("id") > 0);
    }

    get lastPostNumber(): number {
      return this.posts.at(-1)?.post_number ?? 0;
    }

    get isExpected(): boolean {
      const { session } = docent;
      const isTyping = this.presence
        ?.get("users")
        ?.some(({ username }) => username === session?.bot.username);
      return isTyping || awaitsAnswer(this.topic, this.posts, session);
    }

    loadPost = ({ postId }: PostedAnswer): void => {
      // Should this fail, the forum's own message about the post brings it.
      this.topic.postStream.triggerNewPostsInStream([postId]).catch(() => undefined);
    };

    attach = modifier((marker: Element, [topicId]: [number]) => {
      const { container } = api;
      const channel = container.lookup("service:site-settings").presence_enabled
        ? container.lookup("service:presence").getChannel(`/discourse-presence/reply/${topicId}`)
        : undefined;
      channel?.subscribe().catch(() => undefined);
      queueMicrotask(() => {
        this.presence = channel;
        this.slot = marker.closest(".topic-area")?.querySelector("#topic-bottom") ?? marker;
      });
      return () => void channel?.unsubscribe();
    });

    <template>
      {{#if (if docent.session this.topic.postStream.loadedAllPosts)}}
        <div {{this.attach this.topic.id}}></div>
        {{#if this.slot}}
          {{#in-element this.slot insertBefore=null}}
            <LiveAnswer
              @docent={{docent}}
              @topicId={{this.topic.id}}
              @lastPostNumber={{this.lastPostNumber}}
              @expected={{this.isExpected}}
              @textClass="cooked"
              @onPosted={{this.loadPost}}
            />
          {{/in-element}}
        {{/if}}
      {{/if}}
    </template>
  }
  return Connector;
}
