import { z } from "zod";
import { providerName } from "../service-keys";

/** Fields that Docent writes itself. Setting one would break the stream or escape the budget. */
const RESERVED = [
  ...["model", "messages", "input", "instructions", "tools", "stream", "stream_options", "n"],
  ...["max_tokens", "max_completion_tokens", "max_output_tokens"],
];

const choice = z.strictObject({
  provider: providerName.optional(),
  model: z.string().trim().min(1).optional(),
  /** Only for a server that does not speak its provider's usual API. */
  api: z.enum(["responses", "completions"]).optional(),
  effort: z.enum(["none", "minimal", "low", "medium", "high", "xhigh", "max"]).optional(),
  /** How much of the model's window to use, the answer included. */
  contextTokens: z.int().min(2048).optional(),
  outputTokens: z.int().min(64).optional(),
  /** False keeps a model's reasoning out of the later tool rounds of an answer. */
  replayReasoning: z.boolean().optional(),
  /** Further request fields, such as `temperature`. */
  parameters: z
    .record(z.string(), z.json())
    .refine((fields) => !RESERVED.some((name) => name in fields), {
      error: `cannot set ${RESERVED.join(", ")}`,
    })
    .optional(),
});
export type ModelChoice = z.infer<typeof choice>;

const mode = z.enum(["agent", "chat"]);
const tier = choice.extend({ mode: mode.optional() }).prefault({});

/** What is set at the top holds for every tier that does not set its own. */
export const models = choice.extend({
  mode: mode.default("agent"),
  low: tier,
  medium: tier,
  high: tier,
  /** Used when a tier's model fails. It is off until it names a provider or a model. */
  fallback: choice.prefault({}),
  /** Has the model check and revise an answer before it is posted. */
  review: z.boolean().default(false),
  firstTokenSeconds: z.number().positive().max(3600).optional(),
  stallSeconds: z.number().positive().max(3600).default(30),
});
