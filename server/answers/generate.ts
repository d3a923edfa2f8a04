import type { Tier } from "../access/tiers";
import { runAgent } from "../agent/loop";
import { buildPrompt, fitItems, renderSources, type Turn } from "../agent/prompt";
import { type Callable, specOf } from "../agent/tool-calls";
import { Failure } from "../failure";
import type { ChatModel } from "../models/chat";
import { estimateTokens } from "../models/tokens";
import { translate } from "../texts";
import type { Tool, ToolContext } from "../tools/tool";
import type { Draft } from "./draft";
import type { Gatherer, Material } from "./gather";
import type { Question } from "./question";

export interface Generation {
  question: Question;
  tier: Tier;
  persona: string;
  model: ChatModel;
  material: Material;
  gatherer: Gatherer;
  offeredTo: (context: ToolContext) => Tool[];
  draft: Draft;
  cleared: Promise<void>;
  signal: AbortSignal;
  onReplayed: (turns: Turn[]) => void;
}

function bindTools(generation: Generation): Callable[] {
  const { question, tier, model, gatherer, material, draft, signal } = generation;
  const sourceTokens = Math.min(3000, model.promptTokens / 5);
  const ownTurns = material.history.filter((turn) => question.isPrivate && turn.role === "user");
  const contextWith = (signal: AbortSignal): ToolContext => ({
    answerId: question.id,
    asker: question.asker,
    tier,
    audience: question.audience,
    isPrivate: question.isPrivate,
    locale: question.locale,
    ownWords: [question.text, ...ownTurns.map((turn) => turn.text)],
    hasHistory: material.history.length > 0 || Boolean(question.background),
    attachments: question.attachments ?? [],
    sourceTokens,
    mayRead: (origin) => gatherer.mayRead(origin, signal),
    show: (markdown) => draft.write(`${markdown}\n\n`),
    evidence: draft.evidence,
    allowance: question.allowance,
    handOver: question.handOver,
    signal,
    search: (text) => gatherer.search(text, signal),
    cite(items) {
      const numbered = draft.evidence.add(fitItems(items, sourceTokens));
      draft.showSources();
      return renderSources(numbered);
    },
  });
  return generation.offeredTo(contextWith(signal)).map((tool) => ({
    ...tool,
    run: (input, signal) => tool.handler(input, contextWith(signal)),
  }));
}

/** Has the model write the answer into the draft. */
export async function generate(generation: Generation): Promise<void> {
  const { question, persona, model, material, draft, cleared, signal } = generation;
  const tools = bindTools(generation);
  const { messages, replayed } = buildPrompt(
    {
      ...material,
      persona,
      page: question.page,
      background: question.background,
      asker: question.asker?.username,
      question: question.text,
      now: new Date(),
    },
    model.promptTokens - estimateTokens(JSON.stringify(tools.map(specOf))),
    draft.evidence,
  );
  generation.onReplayed(replayed);
  draft.showSources();
  const { cutShort } = await runAgent({
    answerId: question.id,
    model,
    messages,
    tools,
    signal,
    cleared,
    onText: (delta) => draft.write(delta),
    onActivity: (activity) => draft.emit({ type: "activity", activity }),
  });
  draft.flush();
  if (draft.isEmpty) throw new Failure("provider_failed", { cause: "The reply had no text" });
  if (cutShort) draft.write(`\n\n*${translate(question.locale, "server.cut_short")}*`);
}
