import { setTimeout as sleep } from "node:timers/promises";
import type {
  CallToolResult,
  Client,
  Tool as RemoteTool,
  Transport,
} from "@modelcontextprotocol/client";
import { z } from "zod";
import type { ToolServices } from "../services";
import type { Tool } from "../tool";
import { MANIFEST } from "../../package-root";
import type { McpServerConfig } from "./config-file";

const REFRESH_MS = 60_000;
const TIMEOUT_MS = 30_000;
/** A slower server does not hold up the start. Its tools are offered once it has answered. */
const START_MS = 5000;
/** The library holds a process to this, but sets no limit over HTTP. */
const MOST_BYTES = 10 * 2 ** 20;

async function cappedFetch(url: string | URL, init?: RequestInit): Promise<Response> {
  const reply = await fetch(url, init);
  let bytes = 0;
  const cap = new TransformStream<Uint8Array, Uint8Array>({
    transform(part, stream): void {
      if ((bytes += part.length) > MOST_BYTES) throw new Error("The reply is over 10 MB.");
      stream.enqueue(part);
    },
  });
  return new Response(reply.body?.pipeThrough(cap), reply);
}

async function transportOf({
  url,
  headers,
  command = "",
  args,
  env,
}: McpServerConfig): Promise<Transport> {
  if (url) {
    const { StreamableHTTPClientTransport } = await import("@modelcontextprotocol/client");
    return new StreamableHTTPClientTransport(new URL(url), {
      requestInit: { headers },
      fetch: cappedFetch,
    });
  }
  // The process gets `env` and the likes of PATH, but none of Docent's keys.
  const { StdioClientTransport } = await import("@modelcontextprotocol/client/stdio");
  return new StdioClientTransport({ command, args, env });
}

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === "text") return part.text;
    if (part.type === "resource_link") return part.uri;
    return part.type === "resource" && "text" in part.resource
      ? part.resource.text
      : `(${part.type} left out)`;
  });
  return parts.join("\n") || JSON.stringify(structuredContent ?? "Done.");
}

/** The tools of one MCP server. One that is down offers none, and is tried again later. */
export class McpServer {
  #client?: Client;
  #tools: Tool[] = [];
  #refreshing?: Promise<void>;
  #refreshedAt = -Infinity;
  readonly #closing = new AbortController();

  constructor(
    readonly name: string,
    private readonly config: McpServerConfig,
    private readonly services: Pick<ToolServices, "log" | "now">,
  ) {}

  async ready(): Promise<void> {
    this.tools();
    await Promise.race([this.#refreshing, sleep(START_MS, undefined, { ref: false })]);
  }

  /** As last listed, so that no answer waits for the server. */
  tools(): Tool[] {
    const now = (this.services.now ?? Date.now)();
    if (
      !this.#refreshing &&
      now - this.#refreshedAt >= REFRESH_MS &&
      !this.#closing.signal.aborted
    ) {
      this.#refreshedAt = now;
      this.#refreshing = this.#refresh().finally(() => (this.#refreshing = undefined));
    }
    return this.#tools;
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.#disconnect();
    await this.#refreshing;
  }

  async #refresh(): Promise<void> {
    const options = { timeout: TIMEOUT_MS, signal: this.#closing.signal };
    try {
      let client = this.#client;
      if (!client) {
        const { Client } = await import("@modelcontextprotocol/client");
        const transport = await transportOf(this.config);
        options.signal.throwIfAborted();
        client = new Client(
          { name: "docent", version: MANIFEST.version },
          { versionNegotiation: { mode: "auto" } },
        );
        this.#client = client;
        await client.connect(transport, options);
      }
      const { tools } = await client.listTools(undefined, options);
      this.#tools = tools.map((tool) => this.#toolOf(tool, client));
    } catch (err) {
      if (!options.signal.aborted)
        this.services.log.warn({ err, server: this.name }, "An MCP server failed");
      await this.#disconnect();
    }
  }

  async #disconnect(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    this.#tools = [];
    await client?.close();
  }

  #toolOf({ name, description = name, inputSchema }: RemoteTool, client: Client): Tool {
    return {
      name: `${this.name}_${name}`.replace(/[^\w-]/g, "_").slice(0, 64),
      description: description.slice(0, 1000),
      examples: [],
      // The model sees the server's own schema, and the server checks the input against it.
      schema: z.looseObject({}).meta({ ...inputSchema, id: undefined }),
      trusted: this.config.trusted,
      timeoutMs: TIMEOUT_MS,
      async handler(input, { signal }) {
        const result = await client.callTool(
          { name, arguments: input as Record<string, unknown> },
          { signal },
        );
        if (result.isError) throw new Error(textOf(result));
        return textOf(result);
      },
    };
  }
}
