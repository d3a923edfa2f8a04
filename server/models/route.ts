import type { Tier } from "../access/tiers";
import type { Environment } from "../settings/environment";
import type { ModelChoice } from "../settings/groups/models";
import type { SettingValues } from "../settings/schema";
import { completions } from "./completions";
import { defaultProviderName, missingFrom, type Provider, providerOf } from "./providers";
import { responses } from "./responses";
import type { Fields, WireFormat } from "./wire";

/** One model at one provider, with everything that the settings say about calling it. */
export interface Route {
  provider: Provider;
  model: string;
  format: WireFormat;
  /** The effort and the further parameters, as request fields. */
  fields: Fields;
  /** Whether reasoning may use up part of the output cap. */
  mayReason: boolean;
  replayReasoning: boolean;
  contextTokens: number;
  outputTokens?: number;
  firstTokenMs: number;
  stallMs: number;
}

export interface Routing {
  /** In the order in which they are tried. */
  routes: Route[];
  /** What an admin has yet to set, for each model that was asked for but cannot be called. */
  problems: string[];
}

type ModelSettings = SettingValues["models"];

const PATIENT_EFFORTS = ["medium", "high", "xhigh", "max"];

function routeOf(
  choice: ModelChoice,
  settings: ModelSettings,
  environment: Environment,
): Route | string | undefined {
  const usual = defaultProviderName(environment);
  const name = choice.provider ?? usual;
  if (name === undefined) {
    const model = choice.model ?? environment.DOCENT_MODEL;
    return model && `The model ${model} needs a provider's key or address, such as OPENAI_API_KEY.`;
  }
  const provider = providerOf(name, environment);
  if (!provider) return `The provider ${name} needs ${missingFrom(name, environment)}.`;
  const model =
    choice.model ?? (name === usual ? environment.DOCENT_MODEL : undefined) ?? provider.model;
  if (model === undefined)
    return `${provider.label} needs a model: set DOCENT_MODEL or models.model.`;
  const format = (choice.api ?? provider.api) === "responses" ? responses : completions;
  const effort = choice.effort ?? (model === provider.model ? provider.modelEffort : undefined);
  const isSlow = provider.selfHosted || PATIENT_EFFORTS.includes(effort ?? "");
  return {
    provider,
    model,
    format,
    fields: { ...(effort && (provider.effort ?? format.effort)(effort)), ...choice.parameters },
    mayReason: effort ? effort !== "none" : !provider.selfHosted,
    replayReasoning: choice.replayReasoning ?? true,
    contextTokens:
      choice.contextTokens ?? provider.contextTokens ?? (provider.selfHosted ? 8192 : 32_768),
    outputTokens: choice.outputTokens,
    firstTokenMs: (settings.firstTokenSeconds ?? (isSlow ? 120 : 60)) * 1000,
    stallMs: settings.stallSeconds * 1000,
  };
}

export function routingOf(tier: Tier, settings: ModelSettings, environment: Environment): Routing {
  const shared = settings.provider ?? defaultProviderName(environment);
  const own = settings[tier];
  // A model's name and parameters mean nothing to another provider.
  const inherited =
    (own.provider ?? shared) === shared ? settings : { outputTokens: settings.outputTokens };
  const choices: ModelChoice[] = [{ ...inherited, ...own }];
  const { fallback } = settings;
  if (fallback.provider ?? fallback.model) {
    choices.push({ provider: shared, outputTokens: choices[0]?.outputTokens, ...fallback });
  }
  const results = choices.map((choice) => routeOf(choice, settings, environment));
  return {
    routes: results.filter((result) => typeof result === "object"),
    problems: results.filter((result) => typeof result === "string"),
  };
}
