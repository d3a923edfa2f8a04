import type { Environment } from "../settings/environment";
import { type ProviderName, providerName } from "../settings/service-keys";

type Variable = Extract<keyof Environment, `${string}_${"KEY" | "URL" | "ENDPOINT"}`>;

interface Preset {
  label: string;
  key: Variable;
  /** The variable that replaces `url`, for a proxy, a region or a server of one's own. */
  urlVariable: Variable;
  url?: string;
  api?: "responses";
  model?: string;
  /** The reasoning effort of `model`, unless the settings give one. */
  modelEffort?: string;
  /** Needs no key, and may take minutes to read a prompt. */
  selfHosted?: boolean;
  contextTokens?: number;
  /** The fields that set reasoning effort, where they are not OpenAI's. */
  effort?: (effort: string) => Record<string, unknown>;
}

const PRESETS: Readonly<Record<ProviderName, Preset>> = {
  openai: {
    label: "OpenAI",
    key: "OPENAI_API_KEY",
    urlVariable: "OPENAI_BASE_URL",
    url: "https://api.openai.com/v1",
    api: "responses",
    model: "gpt-6-luna",
    // The sources are already in the prompt, so thinking first would mostly add a wait.
    modelEffort: "none",
  },
  azure: {
    label: "Azure OpenAI",
    key: "AZURE_OPENAI_API_KEY",
    urlVariable: "AZURE_OPENAI_ENDPOINT",
    api: "responses",
  },
  anthropic: {
    label: "Anthropic",
    key: "ANTHROPIC_API_KEY",
    urlVariable: "ANTHROPIC_URL",
    url: "https://api.anthropic.com/v1",
  },
  gemini: {
    label: "Google Gemini",
    key: "GEMINI_API_KEY",
    urlVariable: "GEMINI_URL",
    url: "https://generativelanguage.googleapis.com/v1beta/openai",
  },
  deepseek: {
    label: "DeepSeek",
    key: "DEEPSEEK_API_KEY",
    urlVariable: "DEEPSEEK_URL",
    url: "https://api.deepseek.com",
    model: "deepseek-flash",
    effort: (effort) =>
      effort === "none" ? { thinking: { type: "disabled" } } : { reasoning_effort: effort },
  },
  dashscope: {
    label: "Alibaba Cloud (Qwen)",
    key: "DASHSCOPE_API_KEY",
    urlVariable: "DASHSCOPE_URL",
    url: "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
    effort: (effort) => ({ enable_thinking: effort !== "none" }),
  },
  openrouter: {
    label: "OpenRouter",
    key: "OPENROUTER_API_KEY",
    urlVariable: "OPENROUTER_URL",
    url: "https://openrouter.ai/api/v1",
    effort: (effort) => ({ reasoning: { effort } }),
  },
  ollama: {
    label: "Ollama",
    key: "OLLAMA_API_KEY",
    urlVariable: "OLLAMA_URL",
    url: "http://127.0.0.1:11434/v1",
    selfHosted: true,
    // Ollama's usual window. It drops what does not fit without a word.
    contextTokens: 4096,
  },
  llamacpp: {
    label: "llama.cpp",
    key: "LLAMACPP_API_KEY",
    urlVariable: "LLAMACPP_URL",
    model: "default",
    selfHosted: true,
    effort: (effort) => ({ chat_template_kwargs: { enable_thinking: effort !== "none" } }),
  },
  compatible: {
    label: "",
    key: "COMPATIBLE_API_KEY",
    urlVariable: "COMPATIBLE_URL",
    selfHosted: true,
  },
};

export interface Provider extends Omit<Preset, "key" | "urlVariable" | "url"> {
  name: ProviderName;
  url: string;
  apiKey?: string;
}

/** Undefined while the provider lacks its key or address. */
export function providerOf(name: ProviderName, environment: Environment): Provider | undefined {
  const { key, urlVariable, ...preset } = PRESETS[name];
  const apiKey = environment[key];
  const address = environment[urlVariable] ?? preset.url;
  if (address === undefined) return undefined;
  const { hostname, pathname, origin } = new URL(address);
  const isAzure = name === "azure" || (name === "openai" && hostname.endsWith(".azure.com"));
  if (name === "openai" && !isAzure && !/(^|\.)openai\.com$/.test(hostname)) {
    // OPENAI_BASE_URL is how most people point at any compatible server.
    const known = Object.values(PRESETS).find(({ url }) => url && new URL(url).origin === origin);
    const { label, ...like } = known ?? PRESETS.compatible;
    const model = like.model ?? (apiKey === undefined ? undefined : preset.model);
    return { ...like, name, label: label || hostname, url: address, apiKey, model };
  }
  if (apiKey === undefined && !preset.selfHosted) return undefined;
  const root = isAzure ? "/openai/v1" : name === "ollama" ? "/v1" : "";
  const url = pathname === "/" ? origin + root : address;
  const { label } = isAzure ? PRESETS.azure : preset;
  return { ...preset, name, label: label || hostname, url, apiKey };
}

/** The provider that the environment names, or else the first for which it has a key or address. */
export function defaultProviderName(environment: Environment): ProviderName | undefined {
  return (
    environment.DOCENT_PROVIDER ??
    providerName.options.find(
      (name) => environment[PRESETS[name].key] ?? environment[PRESETS[name].urlVariable],
    )
  );
}

/** The variables that a provider still needs. */
export function missingFrom(name: ProviderName, environment: Environment): string {
  const { key, urlVariable, url, selfHosted } = PRESETS[name];
  const needed = [...(selfHosted ? [] : [key]), ...(url ? [] : [urlVariable])];
  return needed.filter((variable) => environment[variable] === undefined).join(" and ");
}
