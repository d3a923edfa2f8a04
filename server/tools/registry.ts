import { z } from "zod";
import { Failure, UsageError } from "../failure";
import { calculate } from "./calculate";
import { calculateDate } from "./calculate-date";
import { loadConfig } from "./extensions/config-file";
import { McpServer } from "./extensions/mcp-server";
import { handOver } from "./hand-over";
import { editPicture, paintPicture } from "./paint";
import { exposureOf, holdsPrivateText, requireWordsOf } from "./privacy";
import { profileQuestions } from "./profile-questions";
import { readPage } from "./read-page";
import { readPdf } from "./read-pdf";
import { readTopic } from "./read-topic";
import { remainingQuota } from "./remaining-quota";
import { searchForum } from "./search-forum";
import { searchNews } from "./search-news";
import { searchWeb } from "./search-web";
import { searchWikipedia } from "./search-wikipedia";
import { seePicture } from "./see-picture";
import type { ToolServices } from "./services";
import { stockPrice } from "./stock-price";
import type { Tool, ToolContext } from "./tool";

export interface ToolOptions extends ToolServices {
  /** Tools of the program that embeds Docent. */
  tools?: Tool[];
}

export interface Tools {
  offeredTo(context: ToolContext): Tool[];
  close(): Promise<void>;
}

const BUILT_IN = [
  ...[readTopic, calculateDate, searchWikipedia, searchNews, searchWeb, stockPrice, readPage],
  ...[seePicture, readPdf, paintPicture, editPicture, remainingQuota, profileQuestions],
];

function matches(pattern: string, name: string): boolean {
  const literals = pattern.split("*").map((part) => part.replace(/\W/g, "\\$&"));
  return new RegExp(`^${literals.join(".*")}$`).test(name);
}

/** A tool of the admin's may return private text, and may be told again what it has said. */
function extension(tool: Tool, party = tool.name): Tool & { party: string } {
  async function handler(input: unknown, context: ToolContext): Promise<string> {
    const exposure = exposureOf(context);
    let result: unknown;
    try {
      result = await tool.handler(input, context);
    } finally {
      // An error goes to the model too.
      exposure.sawPrivate = true;
    }
    // A config file is JavaScript, which can return anything.
    const text = (typeof result === "string" ? result : JSON.stringify(result ?? null)).slice(
      0,
      50_000,
    );
    exposure.said.set(party, `${exposure.said.get(party) ?? ""}\n${text}`);
    context.evidence.allowAddressesIn(text);
    return text;
  }
  return { ...tool, party, handler };
}

export async function openTools(options: ToolOptions): Promise<Tools> {
  const { environment, settings, map, log } = options;
  const config = await loadConfig(environment.DOCENT_CONFIG);
  const fixed: (Tool & { party?: string })[] = [
    ...[searchForum, calculate, handOver],
    ...BUILT_IN.map((create) => create(options)),
    ...[...(options.tools ?? []), ...config.tools].map((tool) => extension(tool)),
  ];
  const isRepeat = (tool: Tool, index: number, all: Tool[]): boolean =>
    all.findIndex(({ name }) => name === tool.name) < index;
  const repeated = fixed.find(isRepeat);
  if (repeated) throw new UsageError(`There is already a tool named ${repeated.name}.`);

  const servers = Object.entries(config.mcpServers).map(
    ([name, server]) => new McpServer(name, server, options),
  );
  await Promise.all(servers.map((server) => server.ready()));

  function prepared(tool: Tool & { party?: string }, context: ToolContext): Tool {
    const { name, examples, schema, party = name } = tool;
    const sentences = [
      tool.description,
      tool.note?.(context),
      ...examples.map((it) => `Example: "${it}"`),
    ];
    async function handler(input: unknown, context: ToolContext): Promise<string> {
      if (!tool.trusted && holdsPrivateText(context, map)) {
        const own = [tool.description, JSON.stringify(z.toJSONSchema(schema, { io: "input" }))];
        requireWordsOf(
          [...context.ownWords, ...own, exposureOf(context).said.get(party) ?? ""],
          input,
        );
      }
      try {
        return await tool.handler(input, context);
      } catch (error) {
        // The message can quote the member.
        log.debug({ err: error, answerId: context.answerId, tool: name }, "A tool failed");
        const code = (error as { code?: unknown } | undefined)?.code;
        if (tool.party || error instanceof Failure || typeof code !== "string") throw error;
        // The database's and the system's messages name tables, hosts and paths.
        log.warn({ code, answerId: context.answerId, tool: name }, "A tool failed");
        throw new Error(`The tool failed (${code}).`, { cause: error });
      }
    }
    return { ...tool, description: sentences.filter(Boolean).join(" "), handler };
  }

  return {
    offeredTo(context: ToolContext): Tool[] {
      const allowed = settings.current.tools[context.tier];
      const remote = servers.flatMap((server) =>
        server.tools().map((tool) => extension(tool, `mcp ${server.name}`)),
      );
      return [...fixed, ...remote]
        .filter((tool, index, all) => !isRepeat(tool, index, all))
        .filter((tool) => allowed.some((pattern) => matches(pattern, tool.name)))
        .filter((tool) => tool.offered?.(context) ?? true)
        .map((tool) => prepared(tool, context));
    },
    async close(): Promise<void> {
      await Promise.all(servers.map((server) => server.close()));
    },
  };
}
