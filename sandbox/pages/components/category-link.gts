import type { TOC } from "@ember/component/template-only";
import type { Category } from "../forum-api";
import type { Site } from "../site";
import { t } from "../texts";

const find = (site: Site, id: number | null): Category | undefined =>
  site.categories.find((category) => category.id === id);

const CategoryLink: TOC<{ Args: { site: Site; id: number | null } }> = <template>
  {{#let (find @site @id) as |category|}}
    {{#if category}}
      <a class="category-link" href="/c/{{category.slug}}/{{category.id}}">
        <svg width="10" height="10" aria-hidden="true">
          <rect width="10" height="10" fill="#{{category.color}}" />
        </svg>
        {{category.name}}
        {{#if category.read_restricted}}<span class="tag">{{t "staff_only"}}</span>{{/if}}
      </a>
    {{/if}}
  {{/let}}
</template>;

export default CategoryLink;
