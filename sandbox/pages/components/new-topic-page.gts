import Component from "@glimmer/component";
import { post, type Category, type Post } from "../forum-api";
import type { Site } from "../site";
import { t } from "../texts";
import PostForm, { type Fields } from "./post-form.gts";

const isGeneral = ({ slug }: Category): boolean => slug === "general";

export default class NewTopicPage extends Component<{ Args: { site: Site; message?: boolean } }> {
  create = async (fields: Fields): Promise<void> => {
    const archetype = this.args.message ? "private_message" : "regular";
    const { post_url } = await post<Post>("/posts.json", { ...fields, archetype });
    this.args.site.router.navigate(post_url);
  };

  <template>
    <h1>{{t (if @message "new_message" "new_topic")}}</h1>
    <PostForm @label={{t "send"}} @send={{this.create}}>
      {{#if @message}}
        <label>{{t "field_recipients"}}
          <input name="target_recipients" value="docent" required /></label>
      {{else}}
        <label>
          {{t "field_category"}}
          <select name="category">
            {{#each @site.categories as |category|}}
              <option value={{category.id}} selected={{isGeneral category}}>
                {{category.name}}
              </option>
            {{/each}}
          </select>
        </label>
      {{/if}}
      <label>{{t "field_title"}} <input name="title" required /></label>
      <label>{{t "field_text"}} <textarea name="raw" rows="8" required /></label>
    </PostForm>
  </template>
}
