import type { ChatRequest, Message } from "./chat";
import { estimateTokens } from "./tokens";

type Contents = Pick<ChatRequest, "messages" | "tools">;

const TOKENS_AROUND_MESSAGE = 8;
const TOKENS_PER_PICTURE = 3000;

function tokensOf(message: Message): number {
  const calls = "toolCalls" in message ? JSON.stringify(message.toolCalls ?? "") : "";
  const pictures = "pictures" in message ? (message.pictures?.length ?? 0) : 0;
  return (
    TOKENS_AROUND_MESSAGE + estimateTokens(message.content + calls) + pictures * TOKENS_PER_PICTURE
  );
}

export function promptSize({ messages, tools }: Contents): number {
  const specs = tools.length > 0 ? estimateTokens(JSON.stringify(tools)) : 0;
  return messages.reduce((sum, message) => sum + tokensOf(message), specs);
}

/** The question can stand before its sources or after them, so the middle goes. */
function withoutMiddle(text: string, tokens: number): string {
  const kept = Math.floor((text.length * tokens) / estimateTokens(text) / 2);
  const [head, tail] = [text.slice(0, kept), text.slice(text.length - kept)];
  return `${head.replace(/[\ud800-\udbff]$/, "")}\n…\n${tail.replace(/^[\udc00-\udfff]/, "")}`;
}

/** Drops whole earlier turns, oldest first, and then shortens the longest texts that remain. */
export function trimmed(contents: Contents, tokens: number): Contents {
  const tools = promptSize({ ...contents, messages: [] }) > tokens / 2 ? [] : contents.tools;
  const messages = [...contents.messages];
  const excess = (): number => promptSize({ messages, tools }) - tokens;
  const first = messages[0]?.role === "system" ? 1 : 0;
  while (excess() > 0) {
    const next = messages.findIndex(({ role }, index) => role === "user" && index > first);
    if (next < 0) break;
    messages.splice(first, next - first);
  }
  const texts = messages
    .filter(({ role }) => role !== "assistant")
    .map(({ content }) => estimateTokens(content));
  let room = texts.reduce((sum, size) => sum + size, -excess());
  let share = Infinity;
  for (const [index, size] of texts.sort((a, b) => a - b).entries()) {
    share = Math.max(0, room / (texts.length - index));
    if (size > share) break;
    room -= size;
  }
  const fit = (message: Message): Message =>
    message.role !== "assistant" && estimateTokens(message.content) > share
      ? { ...message, content: withoutMiddle(message.content, share) }
      : message;
  return { tools, messages: messages.map(fit) };
}
