import type { TOC } from "@ember/component/template-only";
import { htmlSafe } from "@ember/template";
import type { User } from "../forum-api";
import { when } from "../texts";
import Avatar from "./avatar.gts";

interface Signature {
  Element: HTMLElement;
  /** `cooked` is the forum's own sanitised HTML. */
  Args: { user: Omit<User, "id">; time: string; cooked: string; tag?: string };
  Blocks: { default: [] };
}

/** A post or a chat message. */
const Entry: TOC<Signature> = <template>
  <article class="entry" ...attributes>
    <Avatar @user={{@user}} />
    <div class="entry__body">
      <div class="entry__byline">
        <strong>{{@user.username}}</strong>
        {{#if @tag}}<span class="tag">{{@tag}}</span>{{/if}}
        <time datetime={{@time}}>{{when @time}}</time>
      </div>
      <div class="cooked">{{htmlSafe @cooked}}</div>
      {{yield}}
    </div>
  </article>
</template>;

export default Entry;
