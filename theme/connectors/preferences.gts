import type { TOC } from "@ember/component/template-only";
import Preferences from "../../addon/components/preferences.gts";
import type { Docent } from "../../addon/docent";

interface Signature {
  Args: { outletArgs: { model: { id: number } } };
}

export function preferencesConnector(docent: Docent): TOC<Signature> {
  // Staff can open other members' preferences, where these would still change their own.
  const isOwn = (memberId: number): boolean => memberId === docent.host.memberId;
  const Connector: TOC<Signature> = <template>
    {{#if (isOwn @outletArgs.model.id)}}
      <Preferences class="control-group" @docent={{docent}} />
    {{/if}}
  </template>;
  return Connector;
}
