import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { ComponentLike } from "@glint/template";
import { modifier } from "ember-modifier";
import LiveAnswer from "../../addon/components/live-answer.gts";
import type { Docent } from "../../addon/docent";
import type { PostedAnswer } from "../../addon/state/live-draft";
import type { PluginApi, PresenceChannel, Topic } from "../forum";

interface Signature {
  Args: { outletArgs: { model: Topic } };
}

/** How long after posting the member may take to reach the end of that topic. */
const JUST_POSTED_MS = 15_000;

export function liveAnswerConnector(api: PluginApi, docent: Docent): ComponentLike<Signature> {
  let ownPost = { topicId: 0, at: 0 };
  for (const event of ["post:created", "topic:created"] as const) {
    api.onAppEvent(event, (post) => (ownPost = { topicId: post.topic_id, at: Date.now() }));
  }

  class Connector extends Component<Signature> {
    @tracked presence: PresenceChannel | undefined;
    /** Right below the posts. The outlet itself comes after the topic's map and timers. */
    @tracked slot: Element | null = null;

    get topic(): Topic {
      return this.args.outletArgs.model;
    }

    get lastPostNumber(): number {
      const posts = this.topic.postStream.get("posts.[]");
      // A post that is still being saved has the id -1.
      return posts.findLast((post) => post.get("id") > 0)?.post_number ?? 0;
    }

    get isExpected(): boolean {
      const bot = docent.session?.bot.username;
      const users = this.presence?.get("users");
      const hasPosted =
        ownPost.topicId === this.topic.id && Date.now() < ownPost.at + JUST_POSTED_MS;
      return (users?.some(({ username }) => username === bot) ?? false) || hasPosted;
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
