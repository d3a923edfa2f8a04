import Component from "@glimmer/component";
import type { Source } from "../../protocol/conversation";
import type { Host } from "../host";
import forumLinks from "../modifiers/forum-links";
import SourceList from "../parts/source-list.gts";

export interface SourcesSignature {
  Element: HTMLDivElement;
  Args: { host: Host; sources: readonly Source[] };
}

/** More would push a short answer out of view. */
const RELATED_IN_VIEW = 4;

/** Leads with the cited sources, or else with the best related posts, and folds the rest away. */
export default class Sources extends Component<SourcesSignature> {
  get hasCited(): boolean {
    return this.args.sources.some(({ cited }) => cited);
  }

  get leading(): Source[] {
    const { sources } = this.args;
    return this.hasCited ? sources.filter(({ cited }) => cited) : sources.slice(0, RELATED_IN_VIEW);
  }

  get folded(): Source[] {
    const { leading } = this;
    return this.args.sources.filter((source) => !leading.includes(source));
  }

  <template>
    {{#if @sources.length}}
      <div class="docent-sources" ...attributes {{forumLinks @host}}>
        <p class="docent-sources__heading">
          {{@host.translate (if this.hasCited "sources.cited" "sources.related")}}
        </p>
        <SourceList @host={{@host}} @sources={{this.leading}} />
        {{#if this.folded.length}}
          <details class="docent-sources__more">
            <summary>{{@host.translate "sources.more" number=this.folded.length}}</summary>
            <SourceList @host={{@host}} @sources={{this.folded}} />
          </details>
        {{/if}}
      </div>
    {{/if}}
  </template>
}
