import type { TOC } from "@ember/component/template-only";
import { concat } from "@ember/helper";
import type { Overview, Spending } from "../../protocol/admin";
import { compact, count, dollars, percent, t } from "../texts";

/** The cap that is nearer to being reached. */
function nearestCap({ spent, cap }: Spending): { share: number; spent: string; cap: string } {
  const shareOf = (unit: "dollars" | "tokens"): number => (cap[unit] ? spent[unit] / cap[unit] : 0);
  if (shareOf("tokens") <= shareOf("dollars")) {
    return { share: shareOf("dollars"), spent: dollars(spent.dollars), cap: dollars(cap.dollars) };
  }
  const limit = t("overview.token_count", { count: compact(cap.tokens) });
  return { share: shareOf("tokens"), spent: compact(spent.tokens), cap: limit };
}

const isNear = (share: number): boolean => share >= 0.8;

/** How far the index and the budget have got. */
const Gauges: TOC<{ Args: { overview: Overview } }> = <template>
  <div class="tiles">
    {{#let @overview.index as |index|}}
      <label class="card gauge">
        <span class="muted">{{t "overview.index"}}</span>
        <span>
          <strong>{{count index.posts}}</strong>
          {{t (concat "overview." index.phase) done=(percent index.done)}}
        </span>
        <progress max="1" value={{index.done}}></progress>
      </label>
    {{/let}}
    {{#each @overview.spending key="period" as |spending|}}
      {{#let (nearestCap spending) as |use|}}
        <label class="card gauge {{if (isNear use.share) 'is-near'}}">
          <span class="muted">{{t (concat "overview." spending.period)}}</span>
          <span><strong>{{use.spent}}</strong> {{t "overview.cap" cap=use.cap}}</span>
          <progress max="1" value={{use.share}}></progress>
        </label>
      {{/let}}
    {{/each}}
  </div>
</template>;

export default Gauges;
