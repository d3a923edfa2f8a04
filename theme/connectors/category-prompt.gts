import type { TOC } from "@ember/component/template-only";
import CategoryPrompt from "../../addon/components/category-prompt.gts";
import type { Docent } from "../../addon/docent";
import type { PluginApi } from "../forum";

interface Signature {
  /** A category that is still being created has no id. */
  Args: { outletArgs: { category: { id?: number } } };
}

export function categoryPromptConnector(api: PluginApi, docent: Docent): TOC<Signature> {
  const router = api.container.lookup("service:router");
  const Connector: TOC<Signature> = <template>
    {{#if @outletArgs.category.id}}
      <CategoryPrompt
        @docent={{docent}}
        @categoryId={{@outletArgs.category.id}}
        @router={{router}}
      />
    {{/if}}
  </template>;
  return Connector;
}
