import { z } from "zod";
import type { Activity } from "../../protocol/events";
import { deadlineIn } from "../deadline";
import type { ToolCall, ToolSpec } from "../models/chat";
import { clipToTokens, estimateTokens } from "../models/tokens";

/** A tool with its context already bound. */
export interface Callable {
  name: string;
  description: string;
  schema: z.ZodType;
  timeoutMs?: number;
  activity?(input: unknown): Activity;
  run(input: unknown, signal: AbortSignal): string | Promise<string>;
}

interface Run {
  tools: Callable[];
  resultTokens: number;
  signal: AbortSignal;
  onActivity(activity: Activity): void;
  onInvalidCall(call: ToolCall, reason: string): void;
}

const TIMEOUT_MS = 20_000;
const ERROR_TOKENS = 400;
const parametersOf = new WeakMap<z.ZodType, Record<string, unknown>>();

const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function specOf({ name, description, schema }: Callable): ToolSpec {
  const parameters = parametersOf.get(schema) ?? {
    ...z.toJSONSchema(schema, {
      io: "input",
      // llama.cpp turns a long limit into a grammar that it cannot parse. We check it anyway.
      override: ({ jsonSchema }) => delete jsonSchema.maxLength,
    }),
    $schema: undefined,
  };
  parametersOf.set(schema, parameters);
  return { name, description, parameters };
}

/** The leading tools whose descriptions fit. */
export function fitTools(tools: Callable[], tokens: number): { tools: Callable[]; tokens: number } {
  const fitting = { tools: [] as Callable[], tokens: 0 };
  for (const tool of tools) {
    const size = estimateTokens(JSON.stringify(specOf(tool)));
    if (fitting.tokens + size > tokens) break;
    fitting.tools.push(tool);
    fitting.tokens += size;
  }
  return fitting;
}

/** Rejects on abort even if the work ignores its signal. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", onAbort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

function parseCall(call: ToolCall, run: Run): { tool: Callable; input: unknown } {
  try {
    const tool = run.tools.find(({ name }) => name === call.name);
    if (!tool) {
      throw new Error(`no such tool. The tools are: ${run.tools.map((it) => it.name).join(", ")}.`);
    }
    const input = tool.schema.safeParse(JSON.parse(call.arguments.trim() || "{}"));
    if (!input.success) throw new Error(`invalid arguments.\n${z.prettifyError(input.error)}`);
    return { tool, input: input.data };
  } catch (error) {
    run.onInvalidCall(call, messageOf(error));
    throw error;
  }
}

/** Always gives the model a result: whatever goes wrong is an error that it can act on. */
export async function runToolCall(call: ToolCall, run: Run): Promise<string> {
  let timeout: AbortSignal | undefined;
  try {
    const { tool, input } = parseCall(call, run);
    timeout = deadlineIn(tool.timeoutMs ?? TIMEOUT_MS);
    const signal = AbortSignal.any([run.signal, timeout]);
    run.onActivity(tool.activity?.(input) ?? { kind: "tool", detail: tool.name });
    const result = await untilAborted(Promise.resolve(tool.run(input, signal)), signal);
    return clipToTokens(result, run.resultTokens);
  } catch (error) {
    run.signal.throwIfAborted();
    if (timeout?.aborted) return "Error: the tool took too long.";
    return clipToTokens(`Error: ${messageOf(error)}`, ERROR_TOKENS);
  }
}
