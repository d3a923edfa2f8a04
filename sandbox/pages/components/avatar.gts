import type { TOC } from "@ember/component/template-only";
import type { User } from "../forum-api";

const sized = (template: string): string => template.replace("{size}", "96");

const Avatar: TOC<{ Args: { user: Omit<User, "id"> } }> = <template>
  <img class="avatar" src={{sized @user.avatar_template}} alt="" title={{@user.username}} />
</template>;

export default Avatar;
