import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import type { Docent } from "../docent";
import Outlet from "../parts/outlet.gts";
import { signIn } from "../parts/sign-in";
import StreamedMarkdown from "./streamed-markdown.gts";

export interface WelcomeSignature {
  Element: HTMLDivElement;
  Args: { docent: Docent };
  /** Adds below the greeting. */
  Blocks: { default: [] };
}

/** What an empty conversation shows: greeting, starter questions, and who sees what is written. */
export default class Welcome extends Component<WelcomeSignature> {
  get starters(): string[] {
    const { host, panel, session } = this.args.docent;
    if (panel.post) return [host.translate("post.explain"), host.translate("post.related")];
    const aboutTopic = host.currentTopicId() ? [host.translate("welcome.summarise")] : [];
    return [...aboutTopic, ...(session?.starters ?? [])];
  }

  ask = (question: string): Promise<void> => this.args.docent.open({ question, send: true });

  <template>
    {{signIn @docent}}
    {{#let @docent.host @docent.session as |host session|}}
      <div class="docent-welcome" ...attributes>
        <div class="docent-welcome__greeting" dir="auto">
          {{#if session.greeting}}
            <StreamedMarkdown @host={{host}} @text={{session.greeting}} />
          {{else}}
            {{host.translate "welcome.greeting" name=@docent.botName}}
          {{/if}}
        </div>
        {{yield}}
        <Outlet @docent={{@docent}} @name="docent-welcome-content" />
        <div class="docent-welcome__starters">
          {{#each this.starters as |starter|}}
            <button
              type="button"
              class="docent-button docent-welcome__starter"
              dir="auto"
              {{on "click" (fn this.ask starter)}}
            >{{starter}}</button>
          {{/each}}
        </div>
        <p class="docent-welcome__privacy" dir="auto">
          {{#if session.provider}}
            {{host.translate "welcome.provider" provider=session.provider}}
          {{else}}
            {{host.translate "welcome.no_provider"}}
          {{/if}}
          {{host.translate "welcome.readers"}}
        </p>
      </div>
    {{/let}}
  </template>
}
