import type { TOC } from "@ember/component/template-only";
import type { Router } from "../../addon/admin/guard-unsaved";
import CategoryPrompt from "../../addon/components/category-prompt.gts";
import type { Docent } from "../../addon/docent";
import type { PluginApi } from "../forum";

interface Signature {
  /** A category that is still being created has no id. */
  Args: { outletArgs: { category: { id?: number } } };
}

const idsOf = ({ id }: { id?: number }): number[] => (id ? [id] : []);

export function categoryPromptConnector(api: PluginApi, docent: Docent): TOC<Signature> {
  const router = api.container.lookup("service:router") as unknown as Router;
  const Connector: TOC<Signature> = <template>
    {{! Unlike an if, this keeps the editor as it is when the forum saves the category itself. }}
    {{#each (idsOf @outletArgs.category) as |id|}}
      <CategoryPrompt @docent={{docent}} @categoryId={{id}} @router={{router}} />
    {{/each}}
  </template>;
  return Connector;
}
