import type { ChatModel } from "../../models/chat";
import type { Tool, ToolContext } from "../../tools/tool";
import type { Take } from "./recording";
import { inTurn, noTape, SELF_CONTAINED, specOfTool, type Tape, textsOf } from "./tape";

function recorded(tool: Tool, take: Take): Tool {
  async function handler(input: unknown, context: ToolContext): Promise<string> {
    // It stands like this if the answer moves on without it.
    const result: Take["results"][number] = {
      tool: tool.name,
      cited: [],
      text: "the tool took too long.",
      failed: true,
    };
    take.results.push(result);
    const settle = (text: string, failed: boolean): void => {
      if (!context.signal.aborted) Object.assign(result, { text, failed });
    };
    const cite: ToolContext["cite"] = (items) => {
      result.cited.push(...items);
      return context.cite(items);
    };
    try {
      const text = await tool.handler(input, { ...context, cite });
      settle(text, false);
      return text;
    } catch (error) {
      settle(error instanceof Error ? error.message : String(error), true);
      throw error;
    }
  }
  return SELF_CONTAINED.includes(tool.name) ? tool : { ...tool, handler };
}

/** Writes into the take whatever a replay could not get by itself. */
export function recorder(take: Take, model: ChatModel | undefined, embeds: boolean): Tape {
  return {
    ...noTape(model),
    model: model && {
      ...model,
      async chat(request) {
        const texts = textsOf(request.messages);
        const reply = await model.chat(request);
        const { content, toolCalls } = reply.message;
        take.chats.push({ request: texts, content, toolCalls, cutShort: reply.cutShort });
        return reply;
      },
    },
    tools(offered) {
      take.tools = offered.map(specOfTool);
      return inTurn(offered.map((tool) => recorded(tool, take)));
    },
    async search({ text }, live) {
      const passages = await live();
      if (embeds) take.searches.push({ text, passages });
      return passages;
    },
  };
}
