import type { Tier } from "../../access/tiers";
import { defaultProviderName } from "../../models/providers";
import type { Environment } from "../../settings/environment";
import type { Move } from "./move";

type Secrets = Record<string, string>;

const SERVICE_KEYS = {
  news_api_token: "NEWSAPI_KEY",
  firecrawl_api_token: "FIRECRAWL_API_KEY",
  jina_api_token: "JINA_API_KEY",
  serp_api_key: "SERPAPI_KEY",
  marketstack_key: "MARKETSTACK_KEY",
} as const;

/** Request fields that the plugin stores as percentages. */
const PARAMETERS = ["temperature", "top_p", "frequency_penalty", "presence_penalty"];

const isAzure = ({ old }: Move): boolean => old.text("open_ai_model_custom_api_type") === "azure";

const urlOf = ({ old }: Move, tier: Tier): string =>
  old.text(`open_ai_model_custom_url_${tier}_trust`).replace(/\/+$/, "");

/** The key together with the address that it belongs to, so that neither is used with another. */
function providerVariables(move: Move): Secrets | undefined {
  const key = move.old.text("open_ai_token");
  const azure = isAzure(move);
  const urls = move.tiersInUse.map((tier) => urlOf(move, tier));
  const [url = "", ...others] = new Set(azure ? urls.map((it) => URL.parse(it)?.origin) : urls);
  if (others.length > 0 || ((azure || url) && !/^https?:$/.test(URL.parse(url)?.protocol ?? ""))) {
    move.notes.push("The tiers have no one valid model address. Set the models by hand.");
    return undefined;
  }
  if (azure) return key ? { AZURE_OPENAI_ENDPOINT: url, AZURE_OPENAI_API_KEY: key } : undefined;
  if (!key && !url) return undefined;
  // The plugin's client adds the version when the address has none.
  const base = url.includes("/v1") ? url : `${url}/v1`;
  return { ...(url && { OPENAI_BASE_URL: base }), ...(key && { OPENAI_API_KEY: key }) };
}

function moveModels(move: Move): void {
  for (const tier of move.tiersInUse) {
    const to = `models.${tier}.model`;
    const deployment = isAzure(move) && /\/deployments\/([^/?]+)/.exec(urlOf(move, tier))?.[1];
    const custom = `open_ai_model_custom_name_${tier}_trust`;
    const listed = `open_ai_model_${tier}_trust`;
    if (deployment) move.set(`open_ai_model_custom_url_${tier}_trust`, to, deployment);
    else if (move.old.text(`open_ai_model_custom_${tier}_trust`) === "true") {
      move.set(custom, to, move.old.text(custom));
    } else if (move.old.has(listed)) move.set(listed, to, move.old.text(listed));
  }
  move.setIfChanged("open_ai_model_reasoning_level", "models.effort", String);
  for (const name of PARAMETERS) {
    move.setIfChanged(`request_${name}`, `models.parameters.${name}`, (it) => Number(it) / 100);
  }
}

export interface OldSecrets {
  /** Only variables that the environment does not have yet. */
  variables: Secrets;
  /** Model names mean something only at their provider, so they follow its key. */
  moveModelsIfUsable(secretsCopied: boolean): void;
}

export function findSecrets(move: Move, environment: Environment): OldSecrets {
  const variables: Secrets = {};
  for (const [name, variable] of Object.entries(SERVICE_KEYS)) {
    const key = move.old.text(name);
    if (key && !environment[variable]) variables[variable] = key;
  }
  const theirs = providerVariables(move);
  const ours = defaultProviderName(environment);
  if (!ours) Object.assign(variables, theirs);
  const isSame =
    ours === (isAzure(move) ? "azure" : "openai") &&
    environment.OPENAI_BASE_URL === theirs?.["OPENAI_BASE_URL"] &&
    environment.AZURE_OPENAI_ENDPOINT === theirs?.["AZURE_OPENAI_ENDPOINT"];
  return {
    variables,
    moveModelsIfUsable(secretsCopied: boolean): void {
      if (!theirs) return;
      if (isSame || (!ours && secretsCopied)) moveModels(move);
      else move.notes.push("The model settings stay behind, as Docent does not use that provider.");
    },
  };
}
