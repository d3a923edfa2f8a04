import type { TOC } from "@ember/component/template-only";
import { hash } from "@ember/helper";
import type { Docent } from "../docent";
import type { ExchangeState } from "../state/exchange";

interface Signature {
  Args: { docent: Docent; name: string; exchange?: ExchangeState };
}

const Outlet: TOC<Signature> = <template>
  {{#let @docent.host.Outlet as |HostOutlet|}}
    {{#if HostOutlet}}
      <HostOutlet @name={{@name}} @outletArgs={{hash docent=@docent exchange=@exchange}} />
    {{/if}}
  {{/let}}
</template>;

export default Outlet;
