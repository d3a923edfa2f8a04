// Stand-ins for each provider, written from its documentation and from reports of its errors. Each
// refuses what the real one refuses and streams with the real one's quirks. A model calls `lookup`
// twice when it has tools and no results yet, and otherwise answers.

type Json = ReturnType<typeof JSON.parse>;
type Service = (body: Json, path: string) => Response;

export const ANSWER = "Use the reset link [1].";
export const THOUGHT = "private reasoning";
export const keyFor = (host: string): string => `key-for-${host}`;

const events = (...data: unknown[]) =>
  new Response(data.map((item) => `: keep-alive\n\ndata: ${JSON.stringify(item)}\n\n`).join(""), {
    headers: { "content-type": "text/event-stream" },
  });
const refuse = (message: string, more: object = {}, status = 400) =>
  Response.json({ error: { message, type: "invalid_request_error", ...more } }, { status });
const chunk = (delta: object, finish_reason?: string) => ({ choices: [{ delta, finish_reason }] });
const call = (id: string, q: string, more: object) => ({
  id,
  function: { name: "lookup", arguments: JSON.stringify({ q }) },
  ...more,
});

const USAGE = { choices: [], usage: { prompt_tokens: 100, completion_tokens: 20 } };
const COMMON = ["model", "messages", "tools", "stream", "max_tokens", "temperature", "top_p"];
const unknownIn = (body: Json, known: string[]) =>
  Object.keys(body).find((name) => !known.includes(name));
const callers = (body: Json): Json[] => body.messages.filter((message: Json) => message.tool_calls);
const wantsTools = (body: Json) => body.tools && callers(body).length === 0;

function chatReply(body: Json, thinking: object = {}): Response {
  const ids = callers(body).flatMap((message) => message.tool_calls.map((it: Json) => it.id));
  const answered = body.messages.flatMap((message: Json) => message.tool_call_id ?? []);
  if (ids.join() !== answered.join()) return refuse("Each call must be followed by its result.");
  if (body.tools?.length === 0) return refuse("[] is too short.");
  const usage = body.stream_options?.include_usage ? [USAGE] : [];
  const tool_calls = [call("callAAAAA", "a", { index: 0 }), call("callBBBBB", "b", { index: 1 })];
  const last = wantsTools(body)
    ? chunk({ tool_calls }, "tool_calls")
    : chunk({ content: ANSWER }, "stop");
  return events(chunk(thinking), last, ...usage);
}

function responsesReply(body: Json, effort: string): Response {
  const known = [
    "model",
    "input",
    "tools",
    "stream",
    "max_output_tokens",
    "store",
    "include",
    "reasoning",
    "temperature",
    "top_p",
  ];
  const unknown = unknownIn(body, known);
  if (unknown) return refuse(`Unknown parameter: '${unknown}'.`, { param: unknown });
  if (body.max_output_tokens < 16) return refuse("Too low.", { param: "max_output_tokens" });
  if (effort === "minimal")
    return refuse("Unsupported value: 'minimal'.", { param: "reasoning.effort" });
  const sampling = ["temperature", "top_p"].find((name) => name in body && effort !== "none");
  if (sampling) return refuse(`Unsupported parameter: '${sampling}'.`, { param: sampling });
  if (body.tools?.some((tool: Json) => !tool.name))
    return refuse("Missing name.", { param: "name" });
  const sent = (type: string): Json[] => body.input.filter((item: Json) => item.type === type);
  if (sent("function_call").some((item) => item.id) && !sent("reasoning")[0]?.encrypted_content) {
    return refuse("Item was provided without its required item.", { param: "input" });
  }
  const idsOf = (type: string) =>
    sent(type)
      .map((item) => item.call_id)
      .join();
  if (idsOf("function_call") !== idsOf("function_call_output"))
    return refuse("No output found.", { param: "input" });
  if (JSON.stringify(body.input).length > 20_000) {
    const error = { code: "context_length_exceeded", message: "Your input is too long." };
    return events(
      { type: "response.created" },
      { type: "response.failed", response: { error, usage: null } },
    );
  }
  const item = (fields: Json, delta?: string) => [
    {
      type: "response.output_item.added",
      item: { id: fields.id, type: fields.type, phase: fields.phase },
    },
    ...(delta ? [{ type: "response.output_text.delta", item_id: fields.id, delta }] : []),
    { type: "response.output_item.done", item: fields },
  ];
  const calls = ["a", "b"].flatMap((q) =>
    item({
      type: "function_call",
      id: `fc_${q}`,
      call_id: `call_${q}`,
      name: "lookup",
      arguments: JSON.stringify({ q }),
    }),
  );
  const output =
    body.tools && sent("function_call").length === 0
      ? [...item({ type: "message", id: "msg_1", phase: "commentary" }, "Let me look."), ...calls]
      : item({ type: "message", id: "msg_2", phase: "final_answer" }, ANSWER);
  return events(
    { type: "response.reasoning_summary_text.delta", delta: THOUGHT },
    ...item({ type: "reasoning", id: "rs_1", encrypted_content: "sealed" }),
    ...output,
    { type: "response.completed", response: { usage: { input_tokens: 100, output_tokens: 20 } } },
  );
}

const openai: Service = (body, path) => {
  if (path.endsWith("/responses")) return responsesReply(body, body.reasoning?.effort ?? "medium");
  if ("max_tokens" in body) {
    return refuse("Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens'.", {
      param: "max_tokens",
    });
  }
  if (body.tools && body.reasoning_effort !== "none") {
    return refuse("Function tools with reasoning_effort are not supported here.", {
      param: "reasoning_effort",
    });
  }
  return chatReply(body);
};

const gemini: Service = (body) => {
  const fail = (message: string) =>
    Response.json([{ error: { code: 400, message } }], { status: 400 });
  const unknown = unknownIn(body, [...COMMON, "stream_options", "reasoning_effort"]);
  if (unknown) return fail(`Invalid JSON payload received. Unknown name "${unknown}".`);
  if (
    callers(body).some((message) => !message.tool_calls[0].extra_content?.google.thought_signature)
  ) {
    return fail("Function call is missing a thought_signature.");
  }
  if (!wantsTools(body)) return chatReply(body);
  const parts = [
    call("g1", "a", {}),
    { extra_content: { google: { thought_signature: "signed" } } },
    call("g2", "b", {}),
  ];
  return events(...parts.map((part) => chunk({ tool_calls: [part] })), chunk({}, "stop"), USAGE);
};

const dashscope: Service = (body) => {
  if (!wantsTools(body)) return chatReply(body, { reasoning_content: THOUGHT });
  const parts = ["a", "b"].flatMap((q, index) => [
    { index, id: `call_${q}`, function: { name: "lookup", arguments: '{"q":' } },
    { index, id: "", function: { name: "", arguments: `"${q}"}` } },
  ]);
  return events(
    ...parts.map((part) => chunk({ tool_calls: [part] })),
    chunk({}, "tool_calls"),
    USAGE,
  );
};

const mistral: Service = (body) => {
  const unknown = unknownIn(body, COMMON);
  if (unknown) {
    const detail = [{ type: "extra_forbidden", loc: ["body", unknown] }];
    return Response.json({ object: "error", message: { detail } }, { status: 422 });
  }
  if (wantsTools(body)) return chatReply(body);
  const content = [
    { type: "thinking", thinking: [THOUGHT] },
    { type: "text", text: ANSWER },
  ];
  return events({ ...chunk({ content }, "stop"), usage: USAGE.usage });
};

const SERVICES: Record<string, Service> = {
  "api.openai.com/v1": openai,
  "proxy.example/v1": openai,
  "forum.openai.azure.com/openai/v1": openai,
  "generativelanguage.googleapis.com/v1beta/openai": gemini,
  "dashscope-intl.aliyuncs.com/compatible-mode/v1": dashscope,
  "api.mistral.ai/v1": mistral,
  "api.anthropic.com/v1": (body) =>
    "temperature" in body ? refuse("`temperature` is deprecated for this model.") : chatReply(body),
  "api.deepseek.com": (body) =>
    body.thinking?.type !== "disabled" &&
    callers(body).some((it) => it.reasoning_content === undefined)
      ? refuse("The `reasoning_content` in the thinking mode must be passed back to the API.")
      : chatReply(body, { reasoning_content: THOUGHT }),
  "openrouter.ai/api/v1": (body) => {
    if (body.model === "no/tools" && body.tools)
      return refuse("No endpoints found that support tool use.", { code: 404 }, 404);
    if (body.model === "no/credit") return events({ error: { code: 402, message: "Add funds." } });
    if (callers(body).some((it) => it.reasoning_details?.[0].data !== "sealed"))
      return refuse("Provider returned error");
    return chatReply(body, { reasoning: THOUGHT, reasoning_details: [{ data: "sealed" }] });
  },
  "127.0.0.1:11434/v1": (body) => {
    if (body.model !== "gemma") return chatReply(body, { reasoning: THOUGHT });
    if (body.reasoning_effort) return refuse('"gemma" does not support thinking');
    return body.tools ? refuse("library/gemma does not support tools") : chatReply(body);
  },
  "vllm.example/v1": (body) => {
    if (body.tools)
      return refuse('"auto" tool choice requires --enable-auto-tool-choice to be set');
    const alternates = body.messages.every(
      ({ role }: Json, at: number) => role === (at % 2 ? "assistant" : "user"),
    );
    return alternates
      ? chatReply(body, { content: `<think>${THOUGHT}</think>` })
      : refuse("Conversation roles must alternate");
  },
};

/** A `fetch` that answers as the services do, without any network. */
export function strictServices() {
  const requests: { url: string; headers: Headers; body: Json; status: number }[] = [];
  const fetch: typeof globalThis.fetch = async (input, init) => {
    const { host, pathname, href } = new URL(String(input));
    const service = SERVICES[host + pathname.replace(/\/(chat\/completions|responses)$/, "")];
    const headers = new Headers(init?.headers);
    const body = JSON.parse(String(init?.body));
    const admitted =
      host.startsWith("127.") || headers.get("authorization") === `Bearer ${keyFor(host)}`;
    const response = !service
      ? refuse("No such path.", {}, 404)
      : admitted
        ? service(body, pathname)
        : refuse("Incorrect API key provided.", { code: "invalid_api_key" }, 401);
    requests.push({ url: href, headers, body, status: response.status });
    return response;
  };
  return { fetch, requests };
}
