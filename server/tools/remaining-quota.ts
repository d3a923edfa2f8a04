import { z } from "zod";
import type { ToolServices } from "./services";
import { defineTool, type Tool } from "./tool";

export const remainingQuota = ({ quotas }: ToolServices): Tool =>
  defineTool({
    name: "remaining_quota",
    description: "How much the member may still ask you.",
    examples: ["How many questions do I have left?"],
    schema: z.object({}),
    trusted: true,
    offered: ({ asker, isPrivate }) => isPrivate && asker !== undefined,
    async handler(_input, { asker, tier }) {
      if (!asker) throw new Error("Visitors have no quota.");
      const { unit, limit, left, resetsAt } = await quotas.balance(asker.id, tier);
      return `${left} of ${limit} weekly ${unit} are left after this answer. The count starts again at ${resetsAt}.`;
    },
  });
