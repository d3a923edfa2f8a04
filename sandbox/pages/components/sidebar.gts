import type { TOC } from "@ember/component/template-only";
import type { Page } from "../router";
import type { Site } from "../site";
import { t } from "../texts";
import CategoryLink from "./category-link.gts";

const LINKS: { name: Page["name"]; path: string; local?: boolean }[] = [
  { name: "topics", path: "/" },
  { name: "messages", path: "/my/messages", local: true },
  { name: "chat", path: "/chat", local: true },
  { name: "preferences", path: "/my/preferences" },
  { name: "gallery", path: "/gallery" },
];

// The bot does not hear the sandbox's own posts while it reads another forum.
const linksOf = (site: Site): typeof LINKS => LINKS.filter((l) => !(l.local && site.remoteForum));
const current = (site: Site, name: string): string => String(site.router.page.name === name);

const Sidebar: TOC<{ Args: { site: Site } }> = <template>
  <nav class="sidebar" aria-label={{t "navigation"}}>
    {{#each (linksOf @site) as |link|}}
      <a href={{link.path}} aria-current={{current @site link.name}}>{{t link.name}}</a>
    {{/each}}
    {{#unless @site.remoteForum}}
      {{#if @site.user.admin}}
        {{! The target keeps the router from taking it for one of the forum's pages. }}
        <a href="/docent/console/" target="_self">{{t "console"}}</a>
      {{/if}}
      <div class="sidebar__categories">
        <h2>{{t "categories"}}</h2>
        {{#each @site.categories as |category|}}
          <CategoryLink @site={{@site}} @id={{category.id}} />
        {{/each}}
      </div>
    {{/unless}}
  </nav>
</template>;

export default Sidebar;
