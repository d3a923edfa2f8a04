import { randomBytes } from "node:crypto";
import { z } from "zod";
import type { Message, ToolCall } from "./chat";
import { ProviderFault } from "./faults";
import {
  type Fields,
  type Outcome,
  type Progress,
  type Prompt,
  type ReplyReader,
  type WireFormat,
} from "./wire";

const text = z.string().nullish();
const callDelta = z.object({
  index: z.number().nullish(),
  id: text,
  function: z.object({ name: text, arguments: text }).nullish(),
  extra_content: z.unknown().optional(),
});
const textParts = z
  .array(z.object({ type: text, text }))
  .transform((parts) => parts.map((part) => (part.type === "text" ? part.text : "")).join(""));
const delta = z.object({
  content: z.union([z.string(), textParts]).nullish(),
  refusal: text,
  reasoning: text,
  reasoning_content: text,
  reasoning_details: z.array(z.unknown()).nullish(),
  tool_calls: z.array(callDelta).nullish(),
});
const chunk = z.compile(
  z.object({
    choices: z
      .array(z.object({ delta: delta.nullish(), message: delta.nullish(), finish_reason: text }))
      .nullish(),
    usage: z.unknown().optional(),
  }),
);
const counts = z.object({
  prompt_tokens: z.int(),
  completion_tokens: z.int(),
  total_tokens: z.int().nullish(),
});

interface OpenCall extends ToolCall {
  index?: number | null;
  extra?: unknown;
}

interface Replay {
  reasoning: { reasoning_content?: string; reasoning_details?: unknown[] };
  calls: OpenCall[];
}

const IDLE_FIELD = String.raw`(?:"index":0|"\w+":null)`;
/** One choice with nothing but content, and no other object, such as a usage or an error. */
const TEXT_ALONE = new RegExp(
  String.raw`^\{[^{}]*"choices":\[\{(?:${IDLE_FIELD},)*"delta":\{(?:"role":"assistant",)?` +
    String.raw`"content":"([^"\\]*)"(?:,${IDLE_FIELD})*\}(?:,${IDLE_FIELD})*\}\][^{}]*\}$`,
);

const FAILED = ["error", "insufficient_system_resource", "aborted"];

function messageOf(message: Message, replay: Replay | undefined): Fields {
  const { role, content } = message;
  if (role === "tool") return { role, content, tool_call_id: message.callId };
  if (role === "user" && message.pictures?.length) {
    const pictures = message.pictures.map((url) => ({ type: "image_url", image_url: { url } }));
    return { role, content: [{ type: "text", text: content }, ...pictures] };
  }
  if (role !== "assistant" || !message.toolCalls?.length) return { role, content };
  const tool_calls = message.toolCalls.map(({ id, name, arguments: written }) => ({
    id,
    type: "function",
    function: { name, arguments: isJsonObject(written) ? written : "{}" },
    extra_content: replay?.calls.find((call) => call.id === id)?.extra,
  }));
  return { role, content, tool_calls, ...replay?.reasoning };
}

/** Many servers parse earlier calls again, and refuse the whole request over a malformed one. */
function isJsonObject(written: string): boolean {
  try {
    return written.trimStart().startsWith("{") && Boolean(JSON.parse(written));
  } catch {
    return false;
  }
}

/** Gemini gives no index, or the same one to every call, so a new id also starts a call. */
function extend(calls: OpenCall[], part: z.infer<typeof callDelta>): void {
  const { id, index, function: piece } = part;
  const last = calls.findLast((call) => (index ?? call.index) === call.index);
  const isNew = !last || (Boolean(piece?.name) && Boolean(id) && id !== last.id);
  const isUsable = id && !calls.some((call) => call.id === id);
  const call: OpenCall = isNew
    ? {
        id: isUsable ? id : randomBytes(5).toString("hex").slice(1),
        index,
        name: "",
        arguments: "",
      }
    : last;
  if (isNew) calls.push(call);
  call.name ||= piece?.name ?? "";
  call.arguments += piece?.arguments ?? "";
  call.extra ??= part.extra_content;
}

function reader(progress: Progress): ReplyReader {
  const replay: Replay = { reasoning: {}, calls: [] };
  const { reasoning, calls } = replay;
  let finish: string | undefined;

  function take(event: unknown): boolean {
    const { choices, usage: given } = chunk.parse(event);
    // A server that cannot stream sends one whole message.
    const { message, delta = message, finish_reason } = choices?.[0] ?? {};
    progress.text(delta?.content || delta?.refusal || "");
    progress.hidden(delta?.reasoning_content ?? delta?.reasoning ?? "");
    if (typeof delta?.reasoning_content === "string") {
      reasoning.reasoning_content = (reasoning.reasoning_content ?? "") + delta.reasoning_content;
    }
    if (delta?.reasoning_details)
      (reasoning.reasoning_details ??= []).push(...delta.reasoning_details);
    for (const part of delta?.tool_calls ?? []) {
      extend(calls, part);
      progress.hidden(`${part.function?.name ?? ""}${part.function?.arguments ?? ""}`);
    }
    finish ??= finish_reason || undefined;
    const usage = given ? counts.safeParse(given).data : undefined;
    if (usage) {
      // Gemini counts reasoning in the total alone.
      const rest = (usage.total_tokens ?? 0) - usage.prompt_tokens;
      const outputTokens = Math.max(usage.completion_tokens, rest);
      progress.usage({ inputTokens: usage.prompt_tokens, outputTokens });
    }
    return false;
  }

  function outcome(): Outcome | undefined {
    if (finish === undefined) return undefined;
    if (FAILED.includes(finish)) throw new ProviderFault("passing", finish, { code: finish });
    if (finish === "content_filter") throw new ProviderFault("refused", finish, { code: finish });
    const toolCalls = calls.map(({ id, name, arguments: written }) => ({
      id,
      name,
      arguments: written,
    }));
    return { toolCalls, cutShort: finish === "length", replay };
  }

  return { take, outcome };
}

/** Chat Completions, kept to what all compatible servers take. */
export const completions: WireFormat = {
  path: "/chat/completions",
  body: ({ messages, tools, outputTokens, replayOf }: Prompt): Fields => ({
    messages: messages.map((message) =>
      messageOf(message, replayOf(message) as Replay | undefined),
    ),
    tools:
      tools.length > 0 ? tools.map((tool) => ({ type: "function", function: tool })) : undefined,
    max_tokens: outputTokens,
    stream_options: { include_usage: true },
  }),
  effort: (effort: string): Fields => ({ reasoning_effort: effort }),
  plainText: { pattern: TEXT_ALONE },
  reader,
};
