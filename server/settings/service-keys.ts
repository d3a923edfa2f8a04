import { z } from "zod";

export const address = z
  .url({ protocol: /^https?$/, error: "must be an http:// or https:// address" })
  .transform((url) => url.replace(/\/+$/, ""));

export const providerName = z.enum([
  "openai",
  "azure",
  "anthropic",
  "gemini",
  "deepseek",
  "dashscope",
  "openrouter",
  "ollama",
  "llamacpp",
  "compatible",
]);
export type ProviderName = z.infer<typeof providerName>;

const key = z.string().optional();
const url = address.optional();

/** The keys and addresses of model providers and tool services. */
export const serviceKeys = {
  DOCENT_PROVIDER: z.string().toLowerCase().pipe(providerName).optional(),
  AZURE_OPENAI_API_KEY: key,
  AZURE_OPENAI_ENDPOINT: url,
  ANTHROPIC_API_KEY: key,
  ANTHROPIC_URL: url,
  GEMINI_API_KEY: key,
  GEMINI_URL: url,
  DEEPSEEK_API_KEY: key,
  DEEPSEEK_URL: url,
  DASHSCOPE_API_KEY: key,
  DASHSCOPE_URL: url,
  OPENROUTER_API_KEY: key,
  OPENROUTER_URL: url,
  OLLAMA_API_KEY: key,
  OLLAMA_URL: url,
  LLAMACPP_API_KEY: key,
  LLAMACPP_URL: url,
  COMPATIBLE_API_KEY: key,
  COMPATIBLE_URL: url,

  NEWSAPI_KEY: key,
  SERPAPI_KEY: key,
  JINA_API_KEY: key,
  FIRECRAWL_API_KEY: key,
  FIRECRAWL_URL: url,
  MARKETSTACK_KEY: key,
  MARKETSTACK_URL: url,
  SEARXNG_URL: url,
  DOCENT_UPLOADS_KEY: key,
  DOCENT_PROFILE_KEY: key,
  DOCENT_PROFILE_USERNAME: z.string().optional(),
  DOCENT_CONFIG: z.string().optional(),
};
