import { z } from "zod";
import { defineTool } from "./tool";

export const handOver = defineTool({
  name: "hand_over",
  description:
    "Passes this conversation to the forum's staff. Use it only when the member asks for a person.",
  examples: ["Can I talk to a human?"],
  schema: z.object({}),
  trusted: true,
  offered: (context) => context.handOver !== undefined,
  handler: (_input, context) => context.handOver?.() ?? "Staff cannot be reached from here.",
});
