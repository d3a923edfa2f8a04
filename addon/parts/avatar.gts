import type { TOC } from "@ember/component/template-only";
import type { Docent } from "../docent";

const Avatar: TOC<{ Args: { docent: Docent } }> = <template>
  {{#if @docent.session.bot.avatarUrl}}
    <img class="docent-avatar" src={{@docent.session.bot.avatarUrl}} alt="" />
  {{else}}
    <span class="docent-avatar"><@docent.host.Icon @name="robot" /></span>
  {{/if}}
</template>;

export default Avatar;
