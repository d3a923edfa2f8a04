import { z } from "zod";
import type { Activity } from "../../protocol/events";
import { deadlineIn } from "../deadline";
import type { ToolCall, ToolSpec } from "../models/chat";
import { clipToTokens } from "../models/tokens";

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
}

const TIMEOUT_MS = 20_000;
const parametersOf = new WeakMap<z.ZodType, Record<string, unknown>>();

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

/** Rejects on abort even if the work ignores its signal. */
function untilAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const onAbort = (): void => reject(signal.reason as Error);
    signal.addEventListener("abort", onAbort, { once: true });
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", onAbort));
  });
}

/** Always gives the model a result: whatever goes wrong is an error that it can act on. */
export async function runToolCall(call: ToolCall, run: Run): Promise<string> {
  const tool = run.tools.find(({ name }) => name === call.name);
  if (!tool) {
    return `Error: no such tool. The tools are: ${run.tools.map(({ name }) => name).join(", ")}.`;
  }
  const timeout = deadlineIn(tool.timeoutMs ?? TIMEOUT_MS);
  const signal = AbortSignal.any([run.signal, timeout]);
  try {
    const input = tool.schema.safeParse(JSON.parse(call.arguments.trim() || "{}"));
    if (!input.success) return `Error: invalid arguments.\n${z.prettifyError(input.error)}`;
    run.onActivity(tool.activity?.(input.data) ?? { kind: "tool", detail: tool.name });
    const result = await untilAborted(Promise.resolve(tool.run(input.data, signal)), signal);
    return clipToTokens(result, run.resultTokens);
  } catch (error) {
    run.signal.throwIfAborted();
    if (timeout.aborted) return "Error: the tool took too long.";
    return clipToTokens(`Error: ${error instanceof Error ? error.message : String(error)}`, 200);
  }
}
