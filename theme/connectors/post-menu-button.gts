import type { TOC } from "@ember/component/template-only";
import AskAboutPost from "../../addon/components/ask-about-post.gts";
import type { Docent } from "../../addon/docent";
import type { Post } from "../forum";

interface Signature {
  Element: HTMLButtonElement;
  Args: { post: Post };
}

export function postMenuButton(docent: Docent): TOC<Signature> {
  const icon = settings.button_icon.trim();
  const Button: TOC<Signature> = <template>
    <AskAboutPost
      class="btn no-text btn-icon"
      ...attributes
      @docent={{docent}}
      @topicId={{@post.topic_id}}
      @postNumber={{@post.post_number}}
      @icon={{icon}}
    />
  </template>;
  return Button;
}
