import type { TOC } from "@ember/component/template-only";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import { linkAttributes } from "../links";

const SourceList: TOC<{ Args: { host: Host; sources: readonly Source[] } }> = <template>
  <ul class="docent-sources__list">
    {{#each @sources key="number" as |source|}}
      {{#let (linkAttributes source.url @host.forumUrl) as |link|}}
        <li>
          <a
            class="docent-sources__link"
            href={{link.href}}
            target={{link.target}}
            rel={{link.rel}}
          >
            <span class="docent-citation" data-source={{source.number}}>{{source.number}}</span>
            <span class="docent-sources__title" dir="auto">{{source.title}}</span>
            <span class="docent-sources__author">{{source.username}}</span>
          </a>
        </li>
      {{/let}}
    {{/each}}
  </ul>
</template>;

export default SourceList;
