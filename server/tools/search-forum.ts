import { z } from "zod";
import { defineTool } from "./tool";

export const searchForum = defineTool({
  name: "search_forum",
  description:
    "Search this forum's posts. Use it only when the sources you were given do not answer the question, and try different words.",
  examples: ["Has anyone written about pricing?"],
  schema: z.object({ query: z.string().min(1).max(500).describe("A few keywords or a question") }),
  trusted: true,
  activity: ({ query }) => ({ kind: "searching", detail: query }),
  async handler({ query }, context) {
    const passages = await context.search(query);
    return passages.length > 0 ? context.cite(passages) : "The forum has nothing on this.";
  },
});
