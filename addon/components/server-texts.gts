import type { TOC } from "@ember/component/template-only";
import type { Router } from "../admin/guard-unsaved";
import { toFailure } from "../client/failure";
import type { Docent } from "../docent";
import { editTexts } from "../modifiers/deferred";
import { signIn } from "../parts/sign-in";

export interface ServerTextsSignature {
  Element: HTMLElement;
  Args: {
    docent: Docent;
    /** Lets unsaved changes hold up a change of page. Reloading and closing are always guarded. */
    router?: Router;
  };
}

/** Rewords what the server writes on the forum, in each language. Only admins see it. */
const ServerTexts: TOC<ServerTextsSignature> = <template>
  {{signIn @docent}}
  {{#if @docent.isAdmin}}
    <section
      class="docent-server-texts"
      ...attributes
      {{editTexts @docent.host @docent.api toFailure @router}}
    ></section>
  {{/if}}
</template>;

export default ServerTexts;
