import { z } from "zod";
import { Failure } from "../../failure";
import type { ChatReply, ChatRequest } from "../../models/chat";
import { NO_USAGE } from "../../models/meter";
import type { Tool, ToolContext } from "../../tools/tool";
import type { Recording, Take } from "./recording";
import { inTurn, SELF_CONTAINED, type Tape, textsOf } from "./tape";

/** No key or server brings these, so if one is missing now, the settings have changed. */
const KEYLESS = [
  ...SELF_CONTAINED,
  ...["read_topic", "calculate_date", "see_picture", "read_pdf", "remaining_quota"],
  ...["search_wikipedia", "profile_questions"],
];

function revived({ name, description, parameters }: Take["tools"][number]): Tool {
  const schema = z.unknown().pipe(z.fromJSONSchema(parameters)).meta(parameters);
  return { name, description, schema, examples: [], handler: () => "" };
}

function difference(recorded: string[], sent: string[]): string {
  const [was, is] = [recorded.join("\n"), sent.join("\n")];
  let at = 0;
  while (at < was.length && was[at] === is[at]) at++;
  const around = (text: string): string =>
    JSON.stringify(text.slice(Math.max(0, at - 20), at + 50));
  return `The request has ${around(is)} where the recording has ${around(was)}.`;
}

/** Gives an answer what was recorded for it, for as long as it asks for the same. */
export function player(take: Take, model: Recording["model"]): Tape {
  const [results, searches] = [[...take.results], [...take.searches]];
  let mismatch: string | undefined;
  let replies = 0;

  function chat({ messages, tools, onText }: ChatRequest): Promise<ChatReply> {
    const sent = textsOf(messages);
    const peers = take.chats.filter(({ request }) => request.length === sent.length);
    const same = peers.find(({ request }) => request.every((text, i) => text === sent[i]));
    const [now, then] = [tools, take.tools].map((all) => all.map((it) => JSON.stringify(it)));
    const changed = [
      ...tools.filter((tool) => !then?.includes(JSON.stringify(tool))),
      ...take.tools.filter((tool) => tools.length > 0 && !now?.includes(JSON.stringify(tool))),
    ];
    if (!same || changed[0]) {
      if (!peers[0]) mismatch ??= "The recording has no reply to this request.";
      else if (changed[0]) mismatch ??= `The tool ${changed[0].name} is new, gone or changed.`;
      else mismatch ??= difference(peers[0].request, sent);
      return Promise.reject(new Failure("provider_failed", { cause: mismatch }));
    }
    replies++;
    const { content, toolCalls, cutShort } = same;
    if (content) onText?.(content);
    const message = { role: "assistant", content, toolCalls } as const;
    return Promise.resolve({ message, cutShort, usage: NO_USAGE });
  }

  function resultOf(name: string, context: ToolContext): string {
    const result = results.shift();
    if (result?.tool !== name) {
      mismatch ??= `The recording has no result of ${name}.`;
      throw new Error(mismatch);
    }
    if (result.cited.length > 0) context.cite(result.cited);
    if (result.failed) throw new Error(result.text);
    context.evidence.allowAddressesIn(result.text);
    return result.text;
  }

  return {
    model: model && { ...model, chat },
    tools(offered) {
      const missing = take.tools.filter(
        ({ name }) => !KEYLESS.includes(name) && !offered.some((tool) => tool.name === name),
      );
      const played = [...offered, ...missing.map(revived)].map((tool): Tool =>
        SELF_CONTAINED.includes(tool.name)
          ? tool
          : { ...tool, handler: (_input, context) => resultOf(tool.name, context) },
      );
      return inTurn(played);
    },
    search({ text }, live) {
      const next = searches[0]?.text === text ? searches.shift() : undefined;
      return next ? Promise.resolve(next.passages) : live();
    },
    mismatch() {
      const isUnused = replies === 0 && take.chats.length > 0;
      return (
        mismatch ?? (isUnused ? "The recording has a reply that is not asked for." : undefined)
      );
    },
  };
}
