import { z } from "zod";
import { UsageError } from "../failure";
import { POSTGRES_URL } from "../store/store";
import { address, serviceKeys } from "./service-keys";

const secret = z.string().min(12, "must have at least 12 characters");
const count = z.coerce.number().int().positive();

const schema = z.object({
  DISCOURSE_URL: address.optional(),
  DOCENT_URL: address.optional(),
  DOCENT_HOST: z.string().default("127.0.0.1"),
  DOCENT_PORT: z.coerce.number().int().min(0).max(65_535).default(4280),
  DOCENT_DATA: z.string().default("data"),
  DATABASE_URL: z.string().regex(POSTGRES_URL, "must start with postgres://").optional(),
  DOCENT_LOG_LEVEL: z.enum(["silent", "error", "warn", "info", "debug"]).default("info"),

  DOCENT_BOT_USERNAME: z.string().default("docent"),
  DOCENT_BOT_KEY: z.string().optional(),
  DOCENT_READER_KEY: z.string().optional(),
  DOCENT_CONNECT_SECRET: secret.optional(),
  DOCENT_WEBHOOK_SECRET: secret.optional(),
  DOCENT_KEYED_CALLS_PER_MINUTE: count.default(60),
  DOCENT_PUBLIC_CALLS_PER_MINUTE: count.default(200),

  OPENAI_API_KEY: z.string().optional(),
  OPENAI_BASE_URL: address.optional(),
  DOCENT_MODEL: z.string().optional(),
  DOCENT_EMBEDDING_MODEL: z.string().optional(),
  DOCENT_EMBEDDING_URL: address.optional(),
  DOCENT_EMBEDDING_KEY: z.string().optional(),

  OTEL_EXPORTER_OTLP_ENDPOINT: address.optional(),
  DOCENT_EXPORT_TEXT: z.stringbool().default(false),
  ...serviceKeys,
});

/** Secrets and addresses. Behaviour is in the settings. */
export type Environment = z.infer<typeof schema>;

export function parseEnvironment(variables: Record<string, string | undefined>): Environment {
  const given = Object.entries(variables).flatMap(([name, value]) =>
    value?.trim() ? [[name, value.trim()]] : [],
  );
  const result = schema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  throw new UsageError(faults.join("\n"));
}

export function secretsOf(environment: Environment): string[] {
  return Object.entries(environment).flatMap(([name, value]) =>
    /_(KEY|SECRET)$|^DATABASE_URL$/.test(name) && typeof value === "string" ? [value] : [],
  );
}

/** Where the forum and its members' browsers reach this server. */
export function publicUrlOf({ DOCENT_URL, DOCENT_PORT }: Environment): string {
  return DOCENT_URL ?? `http://127.0.0.1:${DOCENT_PORT}`;
}
