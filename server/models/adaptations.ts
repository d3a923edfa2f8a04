import type { ProviderFault } from "./faults";
import type { Fields } from "./wire";

/** A change to request bodies that a server has shown it needs. */
export interface Adaptation {
  name: string;
  apply(body: Fields): Fields;
  /** The cause lies in this request alone, so later ones are sent unchanged. */
  once?: boolean;
}

interface Rule extends Adaptation {
  /** Matches what servers say when they need it. */
  signs: RegExp;
}

interface WireMessage extends Fields {
  role: string;
  tool_calls?: Fields[];
}

/** Without these a request is not the one that was metered, or is stored by the provider. */
const ESSENTIAL = /^(model|messages|input|tools|stream|store|max_\w*tokens)$/;
const FOREIGN_CALL = { google: { thought_signature: "skip_thought_signature_validator" } };

const without = (name: string): Adaptation => ({
  name: `without ${name}`,
  apply: (body) => ({ ...body, [name]: undefined }),
});

function withMessages(body: Fields, change: (messages: WireMessage[]) => WireMessage[]): Fields {
  return body.messages ? { ...body, messages: change(body.messages as WireMessage[]) } : body;
}

const eachAnswer = (change: (message: WireMessage) => Fields) => (body: Fields) =>
  withMessages(body, (messages) =>
    messages.map((message) =>
      message.role === "assistant" ? { ...message, ...change(message) } : message,
    ),
  );

/** Joins neighbours of one role, after giving the listed roles to the user. */
function alternating(messages: WireMessage[], foreignRoles: string[]): WireMessage[] {
  const joined: WireMessage[] = [];
  for (const message of messages) {
    const next = foreignRoles.includes(message.role)
      ? { role: "user", content: message.content }
      : { ...message };
    const last = joined.at(-1);
    if (
      last?.role === next.role &&
      next.role !== "tool" &&
      typeof last.content === "string" &&
      typeof next.content === "string"
    ) {
      Object.assign(last, next, { content: `${last.content}\n\n${next.content}` });
    } else joined.push(next);
  }
  return joined;
}

function withoutTools(body: Fields): Fields {
  return withMessages({ ...body, tools: undefined }, (messages) => {
    const spoken = messages.filter((message) => !message.tool_calls);
    return alternating(spoken, ["tool"]);
  });
}

const RULES: Rule[] = [
  {
    name: "effort none with tools",
    signs: /tools.*reasoning_effort/i,
    apply: (body) => (body.tools ? { ...body, reasoning_effort: "none" } : body),
  },
  {
    name: "max_completion_tokens",
    signs: /\bmax_tokens\b/,
    apply: ({ max_tokens, ...body }) => ({ max_completion_tokens: max_tokens, ...body }),
  },
  { ...without("reasoning_effort"), signs: /does not support thinking/i },
  {
    name: "reasoning on every answer",
    signs: /reasoning_content.*(passed back|missing|required)|missing.*reasoning_content/i,
    apply: eachAnswer(({ reasoning_content = "" }) => ({ reasoning_content })),
  },
  {
    name: "no reasoning",
    signs: /reasoning_(content|details)/,
    apply: eachAnswer(() => ({ reasoning_content: undefined, reasoning_details: undefined })),
  },
  {
    name: "signatures on all calls",
    signs: /thought_signature/,
    apply: eachAnswer(({ tool_calls }) => ({
      tool_calls: tool_calls?.map((call, index) => ({
        ...call,
        extra_content: call.extra_content ?? (index === 0 ? FOREIGN_CALL : undefined),
      })),
    })),
  },
  {
    name: "alternating roles",
    signs: /roles must alternate|system role not supported/i,
    apply: (body) => withMessages(body, (messages) => alternating(messages, ["system"])),
  },
  {
    name: "without tools",
    signs:
      /support (tool|function)|(tools?|function calling)\b[\w '"`]* not supported|enable-auto-tool-choice|--jinja/i,
    apply: withoutTools,
  },
];

/** The first change that the fault calls for and that makes a difference to the body. */
export function adaptationFor(fault: ProviderFault, body: Fields): Adaptation | undefined {
  const { status = 0, param = "" } = fault.details;
  // llama.cpp answers 500 when its chat template refuses a request.
  if (fault.kind !== "refused" && status !== 500) return undefined;
  const words = `${param} ${fault.said}`;
  const named = [param.split(".")[0] ?? "", ...words.split(/\W+/)];
  const fields = named.filter((name) => Object.hasOwn(body, name) && !ESSENTIAL.test(name));
  const candidates: Adaptation[] = RULES.filter(({ signs }) => signs.test(words));
  if (fault.kind === "refused") {
    candidates.push(...fields.map(without));
    if (/\btools\b/.test(words))
      candidates.push({ name: "without tools, once", once: true, apply: withoutTools });
  }
  const sent = JSON.stringify(body);
  return candidates.find((candidate) => JSON.stringify(candidate.apply(body)) !== sent);
}
