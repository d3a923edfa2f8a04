import { isAbsolute, join } from "node:path";
import { UsageError } from "../../failure";
import type { Environment } from "../../settings/environment";
import type { OnAlert } from "../faults";
import type { Meter } from "../meter";
import { providerOf } from "../providers";
import type { Embedder } from "./embedder";
import { type Endpoint, EndpointEmbedder } from "./endpoint-embedder";
import { LocalEmbedder } from "./local-embedder";
import { downloadModel, modelInFolder } from "./model-files";

const OPENAI = "https://api.openai.com/v1";
const DEFAULT_MODEL = "text-embedding-3-small";

/** OpenAI takes far more, but parsing a larger reply would hold up the answers being streamed. */
const OPENAI_BATCH = 32;
/** The least that any known provider allows. */
const SAFE_BATCH = 10;

const sameHost = (a: string, b: string): boolean => new URL(a).origin === new URL(b).origin;

/** The chat provider's key goes to no other host, and no other key goes to the chat provider. */
export function endpointOf(environment: Environment): Endpoint | undefined {
  const { DOCENT_EMBEDDING_URL, DOCENT_EMBEDDING_KEY, OPENAI_BASE_URL } = environment;
  const chatUrl = OPENAI_BASE_URL ?? OPENAI;
  if (DOCENT_EMBEDDING_KEY && !DOCENT_EMBEDDING_URL && !sameHost(chatUrl, OPENAI)) {
    throw new UsageError("DOCENT_EMBEDDING_KEY needs DOCENT_EMBEDDING_URL, to say whose key it is");
  }
  const url = DOCENT_EMBEDDING_URL ?? chatUrl;
  const key =
    DOCENT_EMBEDDING_KEY ?? (sameHost(url, chatUrl) ? environment.OPENAI_API_KEY : undefined);
  const isOpenAi = sameHost(url, OPENAI);
  const model = environment.DOCENT_EMBEDDING_MODEL ?? (isOpenAi && key ? DEFAULT_MODEL : undefined);
  if (!model && DOCENT_EMBEDDING_URL) {
    throw new UsageError("DOCENT_EMBEDDING_URL needs DOCENT_EMBEDDING_MODEL");
  }
  if (model && isOpenAi && !key) {
    throw new UsageError(
      `The embedding model ${model} needs a key or DOCENT_EMBEDDING_URL. To run a model here, ` +
        "name it as hf:owner/name, or give its folder as ./name",
    );
  }
  if (!model) return undefined;
  const batchSize = isOpenAi ? OPENAI_BATCH : SAFE_BATCH;
  const isMainAccount = !DOCENT_EMBEDDING_KEY && sameHost(url, chatUrl);
  const account = isMainAccount ? providerOf("openai", environment) : undefined;
  const label = account?.label ?? new URL(url).hostname;
  return { url, apiKey: key, isMainAccount, label, model, batchSize };
}

/** The embedding model that the environment names, or undefined to search by keyword alone. */
export function openEmbedder(
  environment: Environment,
  meter: Meter,
  onAlert?: OnAlert,
): Embedder | undefined {
  const model = environment.DOCENT_EMBEDDING_MODEL ?? "";
  if (model.toLowerCase() === "off") return undefined;
  if (model.startsWith("hf:")) {
    const folder = join(environment.DOCENT_DATA, "models");
    return new LocalEmbedder(model, downloadModel(model.slice("hf:".length), folder));
  }
  if (model.startsWith(".") || isAbsolute(model)) {
    const { name, files } = modelInFolder(model);
    return new LocalEmbedder(name, () => Promise.resolve(files));
  }
  const endpoint = endpointOf(environment);
  return endpoint && new EndpointEmbedder(endpoint, meter, onAlert);
}
