import { array, concat } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import type { ComponentLike } from "@glint/template";
import { modifier } from "ember-modifier";
import AnswerPage from "./pages/answer.gts";
import Answers from "./pages/answers.gts";
import Categories from "./pages/categories.gts";
import Corrections from "./pages/corrections.gts";
import Gaps from "./pages/gaps.gts";
import Overview from "./pages/overview.gts";
import type { PageSignature } from "./pages/page";
import Prompts from "./pages/prompts.gts";
import Settings from "./pages/settings.gts";
import Texts from "./pages/texts.gts";
import type { Admin } from "./state/admin";
import { leaveToSignIn } from "./state/sign-in";
import { current, to } from "./templates";
import { t } from "./texts";

const SECTIONS = {
  overview: Overview,
  answers: Answers,
  gaps: Gaps,
  corrections: Corrections,
  prompts: Prompts,
  categories: Categories,
  texts: Texts,
  settings: Settings,
};
const NAMES = Object.keys(SECTIONS);
const PAGES = new Map<string, ComponentLike<PageSignature>>([
  ...Object.entries(SECTIONS),
  ["answer", AnswerPage],
]);

/** Names the page, and starts a screen reader at its top. */
const announce = modifier((main: HTMLElement, [section]: [string]) => {
  document.title = `${t(`${section}.title`)} · Docent`;
  main.focus({ preventScroll: true });
});

export default class App extends Component<{ Args: { admin: Admin } }> {
  get route(): { section: string; Page: ComponentLike<PageSignature>; id?: string } {
    const [name = "", id] = this.args.admin.router.parts;
    const Page = PAGES.get(name);
    if (!Page) return { section: "overview", Page: Overview };
    return { section: name === "answer" ? "answers" : name, Page, id };
  }

  get refusal(): string | undefined {
    const { session, connectionFailure } = this.args.admin.docent;
    return session?.member.admin === false ? t("refusals.admins_only") : connectionFailure?.message;
  }

  <template>
    {{#if @admin.isAdmitted}}
      <div class="console">
        <header class="console__side">
          <a class="console__name" href="#/">Docent</a>
          <nav class="console__nav" aria-label={{t "navigation"}}>
            {{#each NAMES as |name|}}
              <a href={{to name}} aria-current={{current name this.route.section}}>
                {{t (concat name ".title")}}
              </a>
            {{/each}}
          </nav>
          <span class="console__member">@{{@admin.docent.session.member.username}}</span>
        </header>
        {{#each (array this.route) as |route|}}
          <main class="console__page" tabindex="-1" {{announce route.section}}>
            <route.Page @admin={{@admin}} @id={{route.id}} />
          </main>
        {{/each}}
      </div>
    {{else if this.refusal}}
      <main class="card gate">
        <h1>Docent</h1>
        <p role="alert">{{this.refusal}}</p>
        <button type="button" class="docent-button" {{on "click" leaveToSignIn}}>
          {{t "sign_in.again"}}
        </button>
      </main>
    {{/if}}
  </template>
}
