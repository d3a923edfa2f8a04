import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { z } from "zod";
import { UsageError } from "../../failure";
import { defineTool, type Tool } from "../tool";

const USUAL_NAMES = ["mjs", "js", "cjs", "mts", "ts"].map((ending) => `docent.config.${ending}`);

const name = z.string().regex(/^[\w-]{1,64}$/, "must be 1 to 64 letters, digits, _ or -");
const callback = z.custom<() => never>(
  (value) => typeof value === "function",
  "must be a function",
);

function isObjectSchema(schema: unknown): boolean {
  try {
    return z.toJSONSchema(schema as z.ZodType, { io: "input" }).type === "object";
  } catch {
    return false;
  }
}

const tool = z.strictObject({
  name,
  description: z.string().min(1),
  examples: z.array(z.string()).default([]),
  schema: z.custom<z.ZodType>(isObjectSchema, "must be a z.object() of values that JSON can hold"),
  trusted: z.boolean().optional(),
  timeoutMs: z.int().positive().optional(),
  offered: callback.optional(),
  note: callback.optional(),
  activity: callback.optional(),
  handler: callback,
}) satisfies z.ZodType<Tool>;

const texts = z.record(z.string(), z.string()).optional();
const mcpServer = z
  .strictObject({
    url: z.url({ protocol: /^https?$/ }).optional(),
    headers: texts,
    command: z.string().optional(),
    args: z.array(z.string()).optional(),
    env: texts,
    trusted: z.boolean().optional(),
  })
  .refine(({ url, command }) => !url !== !command, "needs either a url or a command");
export type McpServerConfig = z.infer<typeof mcpServer>;

const config = z.strictObject({
  tools: z.array(tool).default([]),
  mcpServers: z.record(name, mcpServer).default({}),
});

/** The file may export a function, which spares it from having to find Docent's packages. */
async function exportOf(file: string): Promise<unknown> {
  try {
    const module = (await import(pathToFileURL(resolve(file)).href)) as { default?: unknown };
    if (typeof module.default !== "function") return module.default;
    return await (module.default as (kit: object) => unknown)({ defineTool, z });
  } catch (error) {
    throw new UsageError(
      `Cannot load ${file}: ${error instanceof Error ? error.message : String(error)}`,
    );
  }
}

/** Reads the named file, or a `docent.config` in the working directory if there is one. */
export async function loadConfig(named: string | undefined): Promise<z.infer<typeof config>> {
  const file = named ?? USUAL_NAMES.find((usual) => existsSync(usual));
  const result = config.safeParse(file === undefined ? {} : await exportOf(file));
  if (result.success) return result.data;
  const faults = result.error.issues.map(
    ({ path, message }) => `${file}: ${path.join(".") || "the default export"}: ${message}`,
  );
  throw new UsageError(faults.join("\n"));
}
