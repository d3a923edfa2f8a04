import { fitItems, renderSources } from "../agent/messages";
import type { Callable } from "../agent/tool-calls";
import type { ToolContext } from "../tools/tool";
import type { Generation } from "./generate";
import { TRACED_LENGTH } from "./trace";

/** The tools on offer for one answer, each bound to what it may know of that answer. */
export function bindTools(generation: Generation): Callable[] {
  const { question, tier, model, gatherer, material, draft, tracer } = generation;
  const sourceTokens = Math.min(3000, model.promptTokens / 5);
  const ownTurns = material.history.filter((turn) => question.isPrivate && turn.role === "user");
  const contextWith = (signal: AbortSignal): ToolContext => ({
    answerId: question.id,
    asker: question.asker,
    tier,
    audience: question.audience,
    isPrivate: question.isPrivate,
    isConfidential: question.isConfidential,
    isPosted: question.posted !== undefined,
    locale: question.locale,
    ownWords: [question.text, ...ownTurns.map((turn) => turn.text)],
    hasHistory: material.history.length > 0 || Boolean(question.background),
    attachments: question.attachments ?? [],
    evidence: draft.evidence,
    allowance: question.allowance,
    handOver: question.handOver,
    sourceTokens,
    signal,
    search: (text) => gatherer.search(text, signal),
    mayRead: (origin) => gatherer.mayRead(origin, signal),
    show: (markdown) => draft.write(`${markdown}\n\n`),
    cite(items) {
      const numbered = draft.evidence.add(fitItems(items, sourceTokens));
      draft.showSources();
      return renderSources(numbered);
    },
  });
  return generation.offeredTo(contextWith(generation.signal)).map((tool) => ({
    ...tool,
    run: (input, signal) =>
      tracer.step(
        { kind: "tool", name: tool.name, input: JSON.stringify(input) },
        () => tool.handler(input, contextWith(signal)),
        (result) => ({ output: result.slice(0, TRACED_LENGTH) }),
      ),
  }));
}
