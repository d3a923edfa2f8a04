import { constants, existsSync } from "node:fs";
import { access, readFile, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { z } from "zod";
import { UsageError } from "../../failure";
import { blanking } from "../../secrets";
import { type Environment, secretsOf } from "../../settings/environment";

const origin = z.union([
  z.object({ kind: z.literal("post"), postId: z.int(), topicId: z.int(), categoryId: z.int() }),
  z.object({
    kind: z.literal("document"),
    documentId: z.int(),
    groups: z.array(z.union([z.int(), z.string()])),
  }),
]);
const quoted = z.object({
  title: z.string(),
  url: z.string(),
  text: z.string(),
  username: z.string().optional(),
});
const citable = quoted.extend({
  excerpt: z.string().optional(),
  accepted: z.boolean().optional(),
  origin: origin
    .or(z.object({ kind: z.literal("topic"), topicId: z.int(), isPublic: z.boolean() }))
    .optional(),
});
const toolCall = z.object({ id: z.string(), name: z.string(), arguments: z.string() });

const take = z.object({
  question: z.string(),
  tools: z.array(
    z.object({
      name: z.string(),
      description: z.string(),
      parameters: z.record(z.string(), z.unknown()),
    }),
  ),
  /** Only those that an embedding model helped with. */
  searches: z.array(
    z.object({
      text: z.string(),
      passages: z.array(quoted.extend({ origin, accepted: z.boolean() })),
    }),
  ),
  chats: z.array(
    z.object({
      /** The text of each message sent. */
      request: z.array(z.string()),
      content: z.string(),
      toolCalls: z.array(toolCall).optional(),
      cutShort: z.boolean(),
    }),
  ),
  results: z.array(
    z.object({
      tool: z.string(),
      cited: z.array(citable),
      text: z.string(),
      failed: z.boolean(),
    }),
  ),
});
/** What came from outside during one answer. */
export type Take = z.infer<typeof take>;

const recording = z.object({
  docentRecording: z.literal(1),
  model: z
    .object({
      name: z.string(),
      provider: z.string(),
      mode: z.enum(["agent", "chat"]),
      promptTokens: z.number(),
    })
    .optional(),
  takes: z.array(take),
});
export type Recording = z.infer<typeof recording>;

/** Stricter than the log, as a recording is made to be shared. */
const SHORTEST_SECRET = 8;

export async function readRecording(file: string): Promise<Recording> {
  const text = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "ENOENT" ? "no such file" : error.message;
    throw new UsageError(`Cannot read ${file}: ${cause}`);
  });
  try {
    return recording.parse(JSON.parse(text));
  } catch {
    throw new UsageError(`${file} is not a recording that --record has made.`);
  }
}

/** Checks the place before anything is paid for, and gives the function that writes there. */
export async function recordingWriter(
  file: string,
  environment: Environment,
): Promise<(recorded: Recording) => Promise<void>> {
  await access(dirname(file), constants.W_OK).catch(() => {
    throw new UsageError(`Cannot write to the folder ${dirname(file)}.`);
  });
  if (existsSync(file)) {
    await readRecording(file).catch(() => {
      throw new UsageError(`${file} is not a recording, so --record will not replace it.`);
    });
  }
  const blank = blanking(secretsOf(environment), SHORTEST_SECRET);
  const withoutSecrets = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? blank(value) : value;
  return (recorded) => writeFile(file, `${JSON.stringify(recorded, withoutSecrets, 2)}\n`);
}
