import { z } from "zod";
import type { Message, ToolCall } from "./chat";
import { faultOf, ProviderFault } from "./faults";
import {
  type Fields,
  type Outcome,
  type Progress,
  type Prompt,
  type ReplyReader,
  type WireFormat,
} from "./wire";

const text = z.string().nullish();
const event = z.compile(
  z.object({
    type: z.string(),
    delta: text.catch(undefined),
    item_id: text,
    item: z.looseObject({ type: z.string(), id: text, phase: text }).nullish(),
    response: z
      .object({
        usage: z.object({ input_tokens: z.int(), output_tokens: z.int() }).nullish(),
        incomplete_details: z.object({ reason: text }).nullish(),
        error: z.unknown().optional(),
      })
      .nullish(),
  }),
);
const functionCall = z.object({ call_id: z.string(), name: z.string(), arguments: z.string() });
const TEXT_ALONE =
  /^\{"type":"response\.output_text\.delta"(?:,"\w+":(?:\d+|"\w*"))*?,"delta":"([^"\\]*)"[^{}]*\}$/;

function itemsOf(message: Message, replay: Fields[] | undefined): Fields[] {
  const { role, content } = message;
  if (role === "tool") {
    return [{ type: "function_call_output", call_id: message.callId, output: content }];
  }
  if (role === "user" && message.pictures?.length) {
    const pictures = message.pictures.map((image_url) => ({
      type: "input_image",
      image_url,
      detail: "auto",
    }));
    return [{ role, content: [{ type: "input_text", text: content }, ...pictures] }];
  }
  if (role !== "assistant") return [{ role, content }];
  const calls = (message.toolCalls ?? []).map(({ id, ...call }) => ({
    type: "function_call",
    call_id: id,
    ...call,
  }));
  return replay ?? [...(content ? [{ role, content }] : []), ...calls];
}

function reader(progress: Progress): ReplyReader {
  const items: Fields[] = [];
  const toolCalls: ToolCall[] = [];
  const remarks = new Set<unknown>();
  let outcome: Outcome | undefined;

  function take(raw: unknown): boolean {
    const { type, delta, item, item_id, response } = event.parse(raw);
    const isText = type === "response.output_text.delta" || type === "response.refusal.delta";
    if (delta) progress[isText && !remarks.has(item_id) ? "text" : "hidden"](delta);
    if (item?.phase === "commentary") remarks.add(item.id);
    if (item && type === "response.output_item.done") {
      items.push(item);
      if (item.type === "function_call") {
        const { call_id, ...call } = functionCall.parse(item);
        toolCalls.push({ id: call_id, ...call });
      }
    }
    if (response?.usage) {
      const { input_tokens, output_tokens } = response.usage;
      progress.usage({ inputTokens: input_tokens, outputTokens: output_tokens });
    }
    const reason = response?.incomplete_details?.reason;
    if (reason === "content_filter") throw new ProviderFault("refused", reason, { code: reason });
    if (type === "error") throw faultOf(raw);
    if (type === "response.failed") throw faultOf(response);
    if (type === "response.completed" || type === "response.incomplete") {
      outcome = { toolCalls, cutShort: type === "response.incomplete", replay: items };
    }
    return outcome !== undefined;
  }

  return { take, outcome: () => outcome };
}

/** OpenAI's Responses, used without storing anything at the provider. */
export const responses: WireFormat = {
  path: "/responses",
  body: ({ messages, tools, outputTokens, replayOf }: Prompt): Fields => ({
    input: messages.flatMap((message) =>
      itemsOf(message, replayOf(message) as Fields[] | undefined),
    ),
    // In strict mode the model fills in every optional argument.
    tools:
      tools.length > 0
        ? tools.map((tool) => ({ type: "function", ...tool, strict: false }))
        : undefined,
    max_output_tokens: Math.max(16, outputTokens),
    store: false,
    include: ["reasoning.encrypted_content"],
  }),
  effort: (effort: string): Fields => ({ reasoning: { effort } }),
  plainText: { pattern: TEXT_ALONE, until: "commentary" },
  reader,
};
