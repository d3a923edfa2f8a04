import { specOf } from "../../agent/tool-calls";
import type { Passage, Search } from "../../knowledge/passage";
import type { ChatModel, Message } from "../../models/chat";
import type { Tool } from "../../tools/tool";
import type { Take } from "./recording";

/** What stands between one answer and the outside. */
export interface Tape {
  model: ChatModel | undefined;
  tools(offered: Tool[]): Tool[];
  search(search: Search, live: () => Promise<Passage[]>): Promise<Passage[]>;
  /** Why the answer, once it is over, was not the recorded one. */
  mismatch(): string | undefined;
}

/** These depend on nothing outside, so a replay runs them again. */
export const SELF_CONTAINED = ["search_forum", "calculate", "hand_over"];

/** A request as it is compared: the same on any day. */
export const textsOf = (messages: Message[]): string[] =>
  messages.map(({ content }) => content.replace(/^Today is \d{4}-\d\d-\d\d\./m, "Today is DATE."));

export const specOfTool = (tool: Tool): Take["tools"][number] => specOf({ ...tool, run: () => "" });

/** Sources are numbered as they arrive, so a tape has tools take turns. */
export function inTurn(tools: Tool[]): Tool[] {
  let last: Promise<unknown> = Promise.resolve();
  return tools.map((tool) => ({
    ...tool,
    handler(input, context) {
      const result = last.then(() => tool.handler(input, context));
      last = result.catch(() => undefined);
      return result;
    },
  }));
}

export function noTape(model: ChatModel | undefined): Tape {
  return { model, tools: (it) => it, search: (_, live) => live(), mismatch: () => undefined };
}
