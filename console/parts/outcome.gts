import type { TOC } from "@ember/component/template-only";
import { concat } from "@ember/helper";
import type { AnswerSummary } from "../../protocol/admin";
import { is } from "../templates";
import { t, textOr } from "../texts";

const thumb = (rating: number): string => (rating > 0 ? "up" : "down");

/** An answer's rating, and its status unless that is the usual one. */
const Outcome: TOC<{ Args: { answer: AnswerSummary } }> = <template>
  {{#unless (is @answer.status "done")}}
    <span class="badge --{{@answer.status}}">{{textOr
        (concat "statuses." @answer.status)
        @answer.status
      }}</span>
  {{/unless}}
  {{#if @answer.rating}}
    <span class="badge --{{thumb @answer.rating}}">{{t
        (concat "ratings." (thumb @answer.rating))
      }}</span>
  {{/if}}
</template>;

export default Outcome;
