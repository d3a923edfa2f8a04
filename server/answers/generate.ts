import { STAFF } from "../access/groups";
import { runAgent } from "../agent/loop";
import { buildMessages } from "../agent/messages";
import { type Callable, fitTools } from "../agent/tool-calls";
import { Failure } from "../failure";
import type { ChatModel, Message } from "../models/chat";
import { estimateTokens } from "../models/tokens";
import type { Setting } from "./attempt";
import { bindTools } from "./bind-tools";
import type { Draft } from "./draft";
import type { Gatherer, Material } from "./gather";
import type { Question } from "./question";

export interface Generation extends Setting {
  question: Question;
  model: ChatModel;
  material: Material;
  gatherer: Gatherer;
  draft: Draft;
  cleared: Promise<void>;
  signal: AbortSignal;
}

/** A second pass over a whole answer. If it fails, the first stands. */
async function reviewed(
  text: string,
  messages: Message[],
  generation: Generation,
): Promise<string> {
  const { question, model, prompts, signal } = generation;
  try {
    const { message, cutShort } = await model.chat({
      messages: [
        ...messages,
        { role: "assistant", content: text },
        { role: "user", content: prompts("review") },
      ],
      tools: [],
      purpose: "review",
      answerId: question.id,
      signal,
    });
    return cutShort ? text : message.content;
  } catch {
    signal.throwIfAborted();
    return text;
  }
}

/** Tools get half of what the persona leaves, so that the question and its sources fit too. */
function toolsBeside(
  persona: string,
  generation: Generation,
): { tools: Callable[]; tokens: number } {
  const { model, log } = generation;
  const offered = model.mode === "agent" ? bindTools(generation) : [];
  const fitting = fitTools(offered, (model.promptTokens - estimateTokens(persona)) / 2);
  const leftOut = offered.slice(fitting.tools.length).map(({ name }) => name);
  if (leftOut.length > 0) log.warn({ leftOut }, "The model's window is too small for some tools");
  return fitting;
}

/** Has the model write the answer into the draft. */
export async function generate(generation: Generation): Promise<void> {
  const { question, model, material, draft, settings, prompts, tracer, cleared, signal } =
    generation;
  // Drafts reach staff alone: in their own conversations, and in previews.
  const isTrial =
    question.surface === "preview" ||
    (question.isPrivate && question.asker?.groups.includes(STAFF));
  const options = { draft: isTrial };
  const role = prompts(question.isPrivate ? "private" : "public", {
    ...options,
    instead: question.persona,
  });
  const persona = material.passages ? `${role}\n\n${prompts("sources", options)}` : role;
  const { tools, tokens: toolTokens } = toolsBeside(persona, generation);
  const messages = buildMessages(
    {
      ...material,
      persona,
      page: question.page,
      background: question.background,
      asker: question.asker?.username,
      question: question.text,
      request: question.request,
      now: new Date(),
    },
    model.promptTokens - toolTokens,
    draft.evidence,
  );
  tracer.prompt = messages;
  draft.showSources();

  const isReviewed = question.posted !== undefined && settings.current.models.review;
  let unreviewed = "";
  const run = await runAgent({
    answerId: question.id,
    model,
    messages,
    tools,
    signal,
    cleared,
    onText: (delta) => (isReviewed ? void (unreviewed += delta) : draft.write(delta)),
    onActivity: (activity) => draft.emit({ type: "activity", activity }),
    onInvalidCall: (call, reason) => tracer.noteInvalidCall(call, reason),
  });
  if (unreviewed)
    draft.write(run.cutShort ? unreviewed : await reviewed(unreviewed, run.messages, generation));
  draft.flush();
  if (draft.isEmpty) throw new Failure("provider_failed", { cause: "The reply had no text" });
  if (run.cutShort) draft.write(`\n\n*${settings.textsIn(question.locale)("server.cut_short")}*`);
}
