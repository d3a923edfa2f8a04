import type { Source } from "../../protocol/conversation";
import type { ChatModel, Message, ToolCall } from "../models/chat";
import type { Usage } from "../models/meter";

export const TRACED_LENGTH = 4000;

/** Times are milliseconds since the answer began. */
export interface Step {
  kind: "search" | "check" | "chat" | "tool";
  /** The model or tool. */
  name?: string;
  start: number;
  end?: number;
  failed?: boolean;
  usage?: Usage;
  input?: string;
  output?: string;
}

export interface Trace {
  provider?: string;
  /** The messages of the first model call whose text was used. */
  prompt?: Message[];
  steps: Step[];
  sources: Source[];
  problem?: string;
}

/** Notes what one answer does, and when. */
export class Tracer {
  readonly at = Date.now();
  readonly steps: Step[] = [];
  prompt?: Message[];
  readonly #startedAt = performance.now();

  get elapsed(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  async step<T>(
    about: Pick<Step, "kind" | "name" | "input">,
    work: () => T | Promise<T>,
    describe?: (result: T) => Partial<Step>,
  ): Promise<T> {
    const step: Step = { ...about, start: this.elapsed };
    this.steps.push(step);
    try {
      const result = await work();
      Object.assign(step, describe?.(result));
      return result;
    } catch (error) {
      Object.assign(step, { failed: true, output: error instanceof Error ? error.message : "" });
      throw error;
    } finally {
      step.end = this.elapsed;
    }
  }

  /** Its name stays out of `name`, which is kept even where text is not. */
  noteInvalidCall(call: ToolCall, reason: string): void {
    const input = `${call.name} ${call.arguments}`.slice(0, TRACED_LENGTH);
    const times = { start: this.elapsed, end: this.elapsed };
    this.steps.push({
      kind: "tool",
      name: "invalid_call",
      input,
      output: reason,
      failed: true,
      ...times,
    });
  }

  traced(model: ChatModel): ChatModel {
    return {
      ...model,
      chat: (request) =>
        this.step(
          { kind: "chat", name: model.name },
          () => model.chat(request),
          ({ usage, model: name = model.name }) => ({ usage, name }),
        ),
    };
  }
}

/** The trace with nothing that anyone wrote, for places that admins cannot read. */
export function withoutText({ provider, steps, problem }: Trace): Trace {
  return { provider, problem, sources: [], steps: steps.map(({ input, output, ...step }) => step) };
}
