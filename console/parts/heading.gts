import type { TOC } from "@ember/component/template-only";
import { concat } from "@ember/helper";
import { t } from "../texts";

/** A page's title and purpose. The block holds its actions. */
const Heading: TOC<{ Args: { page: string }; Blocks: { default: [] } }> = <template>
  <div class="heading">
    <div>
      <h1>{{t (concat @page ".title")}}</h1>
      <p class="muted">{{t (concat @page ".intro")}}</p>
    </div>
    {{yield}}
  </div>
</template>;

export default Heading;
