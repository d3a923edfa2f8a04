import type { ClientOptions, OpenAI } from "openai";
import { type Fetch, leanFetch } from "../lean-fetch";
import { faultOf, ProviderFault } from "./faults";
import type { Provider } from "./providers";

export interface Service {
  url: string;
  apiKey?: string;
  /** Only the account of OPENAI_API_KEY gets what the other OPENAI_ variables hold. */
  isMainAccount: boolean;
}

/** Docent's own timers are shorter. */
const LONGEST_CALL_MS = 3_600_000;

/** The package would tell every provider our system and versions, in seven headers a call. */
const TELEMETRY = Object.fromEntries(
  ["Lang", "Package-Version", "OS", "Arch", "Runtime", "Runtime-Version", "Retry-Count"].map(
    (name) => [`X-Stainless-${name}`, null],
  ),
);

/** A client that sends this service its own key and nothing else from the environment. */
export async function openClient(
  { url, apiKey, isMainAccount }: Service,
  fetch: Fetch = leanFetch,
): Promise<OpenAI> {
  const { OpenAI, APIError } = await import("openai");
  class Client extends OpenAI {
    constructor(options: ClientOptions) {
      super(options);
      // The package takes headers from OPENAI_CUSTOM_HEADERS, which can hold a proxy's key.
      if (!isMainAccount) this._options.defaultHeaders = TELEMETRY;
    }

    // The package's own errors lose any body that is not shaped like OpenAI's.
    protected override makeStatusError(
      status: number,
      body: object | undefined,
      text: string | undefined,
      headers: Headers,
    ): InstanceType<typeof APIError> {
      const error = new APIError(status, undefined, text, headers);
      return Object.assign(error, { cause: faultOf(body ?? text ?? "", { status, headers }) });
    }
  }
  return new Client({
    baseURL: url,
    apiKey: apiKey ?? "none",
    ...(isMainAccount ? {} : { organization: null, project: null }),
    maxRetries: 0,
    timeout: LONGEST_CALL_MS,
    logLevel: "off",
    defaultHeaders: TELEMETRY,
    fetch: fetch as typeof globalThis.fetch,
  });
}

export const clientFor = (provider: Provider, fetch?: Fetch): Promise<OpenAI> =>
  openClient({ ...provider, isMainAccount: provider.name === "openai" }, fetch);

/** Whatever the client threw, as a fault. */
export function faultFrom(error: unknown): ProviderFault {
  if (error instanceof ProviderFault) return error;
  if (!(error instanceof Error)) return new ProviderFault("passing", String(error));
  if ("error" in error && error.error !== undefined) return faultOf({ error: error.error });
  if (error.cause instanceof Error) return faultFrom(error.cause);
  const code = "code" in error && typeof error.code === "string" ? error.code : error.name;
  return new ProviderFault("passing", error.message, { code });
}
