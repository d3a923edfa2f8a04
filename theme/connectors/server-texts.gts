import type { TOC } from "@ember/component/template-only";
import ServerTexts from "../../addon/components/server-texts.gts";
import type { Docent } from "../../addon/docent";
import type { PluginApi } from "../forum";

interface Signature {
  Args: { outletArgs: { theme: { id: number } } };
}

/** A theme's script is told its own id only as a part of the keys of its texts. */
const isThisComponent = (id: number): boolean => themePrefix("").includes(`.${id}.`);

export function serverTextsConnector(api: PluginApi, docent: Docent): TOC<Signature> {
  const router = api.container.lookup("service:router");
  const Connector: TOC<Signature> = <template>
    {{#if (isThisComponent @outletArgs.theme.id)}}
      <ServerTexts class="control-unit" @docent={{docent}} @router={{router}} />
    {{/if}}
  </template>;
  return Connector;
}
