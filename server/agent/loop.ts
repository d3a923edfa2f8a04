import type { Activity } from "../../protocol/events";
import type { ChatModel, Message, ToolCall } from "../models/chat";
import { estimateTokens } from "../models/tokens";
import { type Callable, runToolCall, specOf } from "./tool-calls";

export interface AgentRun {
  answerId: string;
  model: ChatModel;
  messages: Message[];
  tools: Callable[];
  signal: AbortSignal;
  /** Tools act on the world, so they wait until the prompt's sources have passed their check. */
  cleared: Promise<void>;
  onText: (delta: string) => void;
  onActivity(activity: Activity): void;
  onInvalidCall(call: ToolCall, reason: string): void;
}

const MAX_ROUNDS = 5;
const MAX_CALLS_PER_ROUND = 6;
const MAX_RESULT_TOKENS = 4000;
const MIN_RESULT_TOKENS = 150;

/** Streams the model's answer, running its tool calls until it needs no more. */
export async function runAgent(run: AgentRun): Promise<{ cutShort: boolean; messages: Message[] }> {
  const { answerId, model, signal, onText } = run;
  const messages = [...run.messages];
  const specs = run.tools.map(specOf);
  const room = (): number => model.promptTokens - estimateTokens(JSON.stringify([specs, messages]));

  for (let round = 1; ; round++) {
    const mayCallTools = round < MAX_ROUNDS && room() > 2 * MIN_RESULT_TOKENS;
    run.onActivity({ kind: "thinking" });
    const { message, cutShort } = await model.chat({
      messages,
      tools: mayCallTools ? specs : [],
      purpose: "answer",
      answerId,
      signal,
      onText,
    });
    const calls = message.toolCalls ?? [];
    if (calls.length === 0 || !mayCallTools) return { cutShort, messages };

    if (message.content.trim()) onText("\n\n");
    messages.push(message);
    await run.cleared;
    const share = (room() * 0.8) / Math.min(calls.length, MAX_CALLS_PER_ROUND);
    const resultTokens = Math.max(MIN_RESULT_TOKENS, Math.min(MAX_RESULT_TOKENS, share));
    const results = calls.map(async (call, index): Promise<Message> => {
      const content =
        index < MAX_CALLS_PER_ROUND
          ? await runToolCall(call, { ...run, resultTokens })
          : "Error: too many calls at once.";
      return { role: "tool", callId: call.id, content };
    });
    messages.push(...(await Promise.all(results)));
  }
}
