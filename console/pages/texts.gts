import type { TOC } from "@ember/component/template-only";
import ServerTexts from "../../addon/components/server-texts.gts";
import Heading from "../parts/heading.gts";
import type { PageSignature } from "./page";

const TextsPage: TOC<PageSignature> = <template>
  <Heading @page="texts" />
  <ServerTexts class="card" @docent={{@admin.docent}} @router={{@admin.router}} />
</template>;

export default TextsPage;
