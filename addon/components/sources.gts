import Component from "@glimmer/component";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import forumLinks from "../modifiers/forum-links";
import SourceList from "../parts/source-list.gts";

export interface SourcesSignature {
  Element: HTMLDivElement;
  Args: { host: Host; sources: readonly Source[] };
}

/** Leads with the cited sources and folds the rest away. With none cited, all are related posts. */
export default class Sources extends Component<SourcesSignature> {
  get cited(): Source[] {
    return this.args.sources.filter(({ cited }) => cited);
  }

  get related(): Source[] {
    return this.args.sources.filter(({ cited }) => !cited);
  }

  <template>
    {{#if @sources.length}}
      <div class="docent-sources" ...attributes {{forumLinks @host}}>
        <p class="docent-sources__heading">
          {{@host.translate (if this.cited.length "sources.cited" "sources.related")}}
        </p>
        <SourceList @host={{@host}} @sources={{if this.cited.length this.cited @sources}} />
        {{#if (if this.cited.length this.related.length)}}
          <details class="docent-sources__more">
            <summary>{{@host.translate "sources.more" number=this.related.length}}</summary>
            <SourceList @host={{@host}} @sources={{this.related}} />
          </details>
        {{/if}}
      </div>
    {{/if}}
  </template>
}
