import { concat } from "@ember/helper";
import Component from "@glimmer/component";
import CategoryPrompt from "../../addon/components/category-prompt.gts";
import type { Site } from "../../protocol/admin";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import { Remote } from "../state/remote";
import { current, is, to } from "../templates";
import { t } from "../texts";
import type { PageSignature } from "./page";

export default class CategoriesPage extends Component<PageSignature> {
  site = new Remote<Site>(this.args.admin, "site");
  id = Number(this.args.id);

  get name(): string | undefined {
    return this.site.value?.categories.find(({ id }) => id === this.id)?.name;
  }

  <template>
    <Heading @page="categories" />
    <Loaded @admin={{@admin}} @remote={{this.site}} as |site|>
      <div class="split">
        <nav class="split__list" aria-label={{t "categories.title"}}>
          {{#each site.categories key="id" as |category|}}
            <a href={{to "categories" category.id}} aria-current={{current category.id this.id}}>
              {{category.name}}
              {{#unless (is category.mode "off")}}
                <span class="badge --ok">{{t (concat "categories." category.mode)}}</span>
              {{/unless}}
            </a>
          {{/each}}
        </nav>
        {{#if this.name}}
          <div class="card stack">
            <h2>{{this.name}}</h2>
            <CategoryPrompt
              @docent={{@admin.docent}}
              @categoryId={{this.id}}
              @router={{@admin.router}}
              @onSaved={{this.site.load}}
            />
          </div>
        {{else}}
          <p class="card empty">{{t "categories.choose"}}</p>
        {{/if}}
      </div>
    </Loaded>
  </template>
}
