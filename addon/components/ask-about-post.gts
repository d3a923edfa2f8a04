import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import type { Docent } from "../docent";
import { signIn } from "../parts/sign-in";

export interface AskAboutPostSignature {
  Element: HTMLButtonElement;
  Args: {
    docent: Docent;
    topicId: number;
    postNumber: number;
    /** Default: `robot`. */
    icon?: string;
  };
}

/** A button for a post's menu, which opens the panel with that post as the subject. */
export default class AskAboutPost extends Component<AskAboutPostSignature> {
  open = (): Promise<void> => {
    const { docent, topicId, postNumber } = this.args;
    return docent.open({ post: { topicId, postNumber } });
  };

  <template>
    {{signIn @docent}}
    {{#let (@docent.host.translate "post.ask" name=@docent.botName) as |label|}}
      <button
        type="button"
        class="docent-ask-about-post {{unless @docent.hasAccess 'is-unavailable'}}"
        title={{label}}
        aria-label={{label}}
        ...attributes
        {{on "click" this.open}}
      ><@docent.host.Icon @name={{if @icon @icon "robot"}} /></button>
    {{/let}}
  </template>
}
