import type { TOC } from "@ember/component/template-only";
import { on } from "@ember/modifier";
import { switchAccount, type Site } from "../site";
import { t } from "../texts";
import Avatar from "./avatar.gts";

function choose({ target }: Event): void {
  if (target instanceof HTMLSelectElement) switchAccount(target.value);
}

function switchScheme(): void {
  const { style } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  style.colorScheme = (style.colorScheme || preferred) === "dark" ? "light" : "dark";
}

const isCurrent = (site: Site, username: string): boolean => site.user.username === username;

const SiteHeader: TOC<{ Args: { site: Site } }> = <template>
  <header class="site-header">
    <a class="site-header__title" href="/">{{t "title"}}</a>
    <button type="button" class="button" aria-label={{t "scheme"}} {{on "click" switchScheme}}>
      ◐
    </button>
    <select aria-label={{t "signed_in_as"}} {{on "change" choose}}>
      {{#each @site.accounts as |account|}}
        <option value={{account.username}} selected={{isCurrent @site account.username}}>
          {{t (if account.admin "admin" "member") name=account.username}}
        </option>
      {{/each}}
    </select>
    <Avatar @user={{@site.user}} />
  </header>
</template>;

export default SiteHeader;
