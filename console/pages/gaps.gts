import Component from "@glimmer/component";
import type { Gap } from "../../protocol/admin";
import Heading from "../parts/heading.gts";
import Loaded from "../parts/loaded.gts";
import { Remote } from "../state/remote";
import { to } from "../templates";
import { count, t, when } from "../texts";
import type { PageSignature } from "./page";

export default class GapsPage extends Component<PageSignature> {
  gaps = new Remote<Gap[]>(this.args.admin, "gaps");

  <template>
    <Heading @page="gaps" />
    <Loaded @admin={{@admin}} @remote={{this.gaps}} as |gaps|>
      {{#if gaps}}
        <ol class="card rows">
          {{#each gaps key="answerId" as |gap|}}
            <li class="gap">
              <span class="gap__count">{{count gap.count}}×</span>
              <div class="gap__text">
                <b class="gap__subject" dir="auto">{{gap.subject}}</b>
                {{#each gap.others as |other|}}
                  <a
                    class="gap__other"
                    href={{to "answer" other.answerId}}
                    dir="auto"
                  >{{other.question}}</a>
                {{/each}}
                <small class="muted">{{t "gaps.last" time=(when gap.lastAt)}}</small>
              </div>
              <a class="docent-button" href={{to "answer" gap.answerId}}>{{t "gaps.answer"}}</a>
            </li>
          {{/each}}
        </ol>
      {{else}}
        <p class="card empty">{{t "gaps.none"}}</p>
      {{/if}}
    </Loaded>
  </template>
}
