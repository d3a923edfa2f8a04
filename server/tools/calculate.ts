import { z } from "zod";
import { defineTool } from "./tool";

export const calculate = defineTool({
  name: "calculate",
  description:
    "Exact arithmetic: + - * / ^ ! mod() sqrt() round(x, places) ln() log10() sin() and so on.",
  examples: ["What is 17.5% of 2,340?"],
  schema: z.object({
    expression: z.string().min(1).max(500).describe("Without units or thousands separators"),
  }),
  trusted: true,
  async handler({ expression }) {
    const { evaluate } = await import("./calculator/evaluate");
    return evaluate(expression);
  },
});
