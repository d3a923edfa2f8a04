import { concat } from "@ember/helper";
import Component from "@glimmer/component";
import type { Prompt } from "../../protocol/admin";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import PromptEditor from "../parts/prompt-editor.gts";
import { Remote } from "../state/remote";
import { current, to } from "../templates";
import { t, textOr } from "../texts";
import type { PageSignature } from "./page";

export default class PromptsPage extends Component<PageSignature> {
  prompts = new Remote<Prompt[]>(this.args.admin, "prompts");

  get chosen(): Prompt | undefined {
    const all = this.prompts.value;
    return all?.find(({ name }) => name === this.args.id) ?? all?.[0];
  }

  <template>
    <Heading @page="prompts" />
    <Loaded @admin={{@admin}} @remote={{this.prompts}} as |prompts|>
      <div class="split">
        <nav class="split__list" aria-label={{t "prompts.title"}}>
          {{#each prompts key="name" as |prompt|}}
            <a href={{to "prompts" prompt.name}} aria-current={{current prompt this.chosen}}>
              {{textOr (concat "prompt_names." prompt.name ".label") prompt.name}}
              {{#if prompt.draft}}<span class="badge --warning">{{t
                    "prompts.is_draft"
                  }}</span>{{/if}}
            </a>
          {{/each}}
        </nav>
        <div class="stack">
          {{#if this.chosen}}
            <PromptEditor @admin={{@admin}} @prompt={{this.chosen}} @reload={{this.prompts.load}} />
          {{/if}}
        </div>
      </div>
    </Loaded>
  </template>
}
