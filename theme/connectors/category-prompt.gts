import type { TOC } from "@ember/component/template-only";
import type { LeaveGuard } from "../../addon/admin/guard-unsaved";
import CategoryPrompt from "../../addon/components/category-prompt.gts";
import type { Docent } from "../../addon/docent";
import type { PluginApi } from "../forum";

interface Signature {
  /** A category that is still being created has no id. */
  Args: { outletArgs: { category: { id?: number } } };
}

interface Transition {
  isAborted: boolean;
  abort(): void;
}

type RouterEvents = Record<"on" | "off", (name: string, listen: (to: Transition) => void) => void>;

export function categoryPromptConnector(api: PluginApi, docent: Docent): TOC<Signature> {
  const guard: LeaveGuard = (mayLeave) => {
    const router = api.container.lookup("service:router") as unknown as RouterEvents;
    // Aborting announces a transition too, and one that is agreed to may redirect.
    let isAgreed = false;
    const ask = (transition: Transition): void => {
      if (transition.isAborted || isAgreed) return;
      isAgreed = mayLeave();
      if (isAgreed) setTimeout(() => (isAgreed = false), 1000);
      else transition.abort();
    };
    router.on("routeWillChange", ask);
    return () => router.off("routeWillChange", ask);
  };

  const Connector: TOC<Signature> = <template>
    {{#if @outletArgs.category.id}}
      <CategoryPrompt @docent={{docent}} @categoryId={{@outletArgs.category.id}} @guard={{guard}} />
    {{/if}}
  </template>;
  return Connector;
}
