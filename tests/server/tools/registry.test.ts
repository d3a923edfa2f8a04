import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { listen } from "../../../server/http/listen";
import { packagePath } from "../../../server/package-root";
import { ALICE, openToolbox, STAFF_SOURCE } from "./harness";

function configOf(source: string): { DOCENT_CONFIG: string } {
  const folder = mkdtempSync(join(tmpdir(), "docent-config-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const DOCENT_CONFIG = join(folder, "docent.config.mjs");
  writeFileSync(DOCENT_CONFIG, source);
  return { DOCENT_CONFIG };
}

describe("the tools on offer", () => {
  test("by default send no text to an outside party, even with a provider's key", async () => {
    const { conversation } = await openToolbox({
      variables: { OPENAI_API_KEY: "k", DOCENT_BOT_KEY: "k" },
    });
    const everywhere = [
      "search_forum",
      "calculate",
      "read_topic",
      "calculate_date",
      "see_picture",
      "read_pdf",
    ];
    expect(conversation("Hi", { isPrivate: false }).names()).toEqual(everywhere);
    expect(conversation().names()).toEqual([...everywhere, "remaining_quota"]);
  });

  test("follow each tier's list, as soon as it changes", async () => {
    const { conversation, settings } = await openToolbox();
    await settings.update({ tools: { low: ["calculate*", "search_web"], medium: [] } });
    expect(conversation().names()).toEqual(["calculate", "calculate_date"]);
    expect(conversation("Hi", { tier: "medium" }).names()).toEqual([]);
  });
});

test("hand_over is there only where staff can be reached", async () => {
  const { call } = (await openToolbox()).conversation("Hi", {
    handOver: async () => "Staff have it.",
  });
  expect(await call("hand_over")).toBe("Staff have it.");
});

test("remaining_quota counts what the member has used", async () => {
  const { conversation, quotas } = await openToolbox();
  await quotas.reserve(ALICE.id, "low");
  expect(await conversation().call("remaining_quota")).toMatch(/^49 of 50 .* at \d{4}-/);
});

describe("a config file", () => {
  test("as in the example adds its tool", async () => {
    const variables = { DOCENT_CONFIG: packagePath("examples", "docent.config.mjs") };
    const { call, offered } = (await openToolbox({ variables })).conversation();
    expect(offered().at(-1)?.description).toContain("Is version 2.0 still supported?");
    expect(await call("support_period", { version: "2.0" })).toContain(
      "supported until 2026-09-30",
    );
    await expect(call("support_period", { version: "9" })).rejects.toThrow(
      "The versions are 2.0 and 3.0",
    );
  });

  const tool = (fields: string) =>
    `export default ({ z }) => ({ tools: [{ name: "a", description: "b", schema: z.object({}), handler() {}, ${fields} }] })`;

  test.each([
    ["export default {", "Cannot load"],
    ["export const tools = []", "the default export"],
    [tool('name: "two words"'), "tools.0.name: must be 1 to 64"],
    [tool('schema: { type: "object" }'), "tools.0.schema: must be a z.object()"],
    [tool('name: "calculate"'), "already a tool named calculate"],
    ["export default { mcpServers: { a: {} } }", "mcpServers.a: needs either a url or a command"],
  ])("%s is refused with the reason", async (source, message) => {
    await expect(openToolbox({ variables: configOf(source) })).rejects.toThrow(message);
  });
});

describe("an MCP server", () => {
  const inputSchema = z.object({
    city: z.string().describe("A city"),
    unit: z.enum(["celsius", "kelvin"]).optional(),
  });

  async function openWithServer(state = { up: true, now: 0 }, instead = () => undefined) {
    const cities: string[] = [];
    const handler = createMcpHandler(() => {
      const server = new McpServer({ name: "weather", version: "1.0.0" });
      server.registerTool(
        "get.forecast",
        { description: "The forecast.", inputSchema },
        ({ city }) => {
          cities.push(city);
          return {
            content: [{ type: "text", text: `Rain in ${city}` }],
            isError: city === "Atlantis",
          };
        },
      );
      return server;
    });
    const admits = (request: Request) =>
      state.up && request.headers.get("authorization") === "Bearer k";
    const site = await listen(
      (request) =>
        admits(request)
          ? (instead() ?? handler.fetch(request))
          : new Response(null, { status: 503 }),
      "127.0.0.1",
      0,
    );
    onTestFinished(() => site.close());
    const weather = {
      url: `http://127.0.0.1:${site.port}/mcp`,
      headers: { authorization: "Bearer k" },
    };
    const variables = configOf(`export default ${JSON.stringify({ mcpServers: { weather } })}`);
    return { cities, ...(await openToolbox({ variables, now: () => state.now })) };
  }

  test("lends its tools, with their own schemas and errors", async () => {
    const { conversation } = await openWithServer();
    const { schema } = conversation().offered().at(-1)!;
    expect(z.toJSONSchema(schema, { io: "input" })).toMatchObject({
      properties: { city: { description: "A city" } },
      required: ["city"],
    });
    expect(await conversation().call("weather_get_forecast", { city: "Oslo" })).toBe(
      "Rain in Oslo",
    );
    await expect(conversation().call("weather_get_forecast", { city: "Atlantis" })).rejects.toThrow(
      "Atlantis",
    );
    await expect(conversation().call("weather_get_forecast", {})).rejects.toThrow("city");
  });

  test("is sent no private text, in values or in names", async () => {
    const { conversation, cities } = await openWithServer();
    const { call, evidence } = conversation("Will it rain in Oslo?");
    evidence.add([STAFF_SOURCE]);
    for (const input of [
      { city: "CANARY-7" },
      { city: "Oslo", canary: true },
      { city: "Oslo", unit: [48213] },
    ]) {
      await expect(call("weather_get_forecast", input)).rejects.toThrow(
        "To keep private text private",
      );
    }
    await call("weather_get_forecast", { city: "Oslo", unit: "kelvin" });
    expect(cities).toEqual(["Oslo"]);
  });

  /** Its next reply never ends. */
  async function openFlooding(type: string) {
    const replies = [];
    const { conversation } = await openWithServer(undefined, () => replies.pop());
    await vi.waitFor(
      () => expect(conversation().names()).toContain("weather_get_forecast"),
      20_000,
    );
    const cancel = vi.fn();
    const body = new ReadableStream({
      pull: (stream) => stream.enqueue(Buffer.alloc(2 ** 20, "x")),
      cancel,
    });
    replies.push(new Response(body, { headers: { "content-type": type } }));
    return {
      forecast: (fields = {}) =>
        conversation("Hi", fields).call("weather_get_forecast", { city: "Oslo" }),
      hungUp: () => expect.poll(() => cancel).toHaveBeenCalled(),
    };
  }

  test("that floods a reply loses only that result", async () => {
    const { forecast, hungUp } = await openFlooding("application/json");
    await expect(forecast()).rejects.toThrow("over 10 MB");
    await hungUp();
    expect(await forecast()).toBe("Rain in Oslo");
  });

  test("that floods a stream of events is cut off before the call's time is up", async () => {
    const { forecast, hungUp } = await openFlooding("text/event-stream");
    // The library does not fail a call whose stream breaks.
    const time = new AbortController();
    const flooded = forecast({ signal: time.signal });
    await hungUp();
    time.abort("Time is up");
    await expect(flooded).rejects.toThrow("Time is up");
    expect(await forecast()).toBe("Rain in Oslo");
  });

  test("that is down stops nothing, and is tried again after a minute", async () => {
    const state = { up: false, now: 0 };
    const { conversation, lines } = await openWithServer(state);
    expect(conversation().names()).not.toContain("weather_get_forecast");
    expect(lines.join()).toContain("An MCP server failed");
    Object.assign(state, { up: true, now: 60_000 });
    await vi.waitFor(
      () => expect(conversation().names()).toContain("weather_get_forecast"),
      20_000,
    );
  });

  test("that runs as a process gets its own variables and none of Docent's", async () => {
    vi.stubEnv("DOCENT_BOT_KEY", "secret");
    onTestFinished(() => void vi.unstubAllEnvs());
    const local = {
      command: process.execPath,
      args: [packagePath("tests/server/tools/mcp-process.mjs")],
      env: { OWN_SETTING: "1" },
    };
    const variables = configOf(`export default ${JSON.stringify({ mcpServers: { local } })}`);
    const { call, names } = (await openToolbox({ variables })).conversation();
    await vi.waitFor(() => expect(names()).toContain("local_variables"), 30_000);
    const seen = await call("local_variables");
    expect(seen).toContain("OWN_SETTING");
    expect(seen).not.toContain("DOCENT_BOT_KEY");
  });
});
