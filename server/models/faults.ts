import { z } from "zod";

export type FaultKind =
  | "bad_key"
  | "no_credit"
  /** The prompt does not fit the model's window. */
  | "overflow"
  /** The service will not take this request as it is. */
  | "refused"
  /** Trying again may work. */
  | "passing"
  | "stalled"
  /** The stream ended before the reply did. */
  | "cut";

interface Details {
  status?: number;
  code?: string;
  requestId?: string;
  param?: string;
  retryAfterMs?: number;
  /** The model's window, where the service says it. */
  contextTokens?: number;
}

/** Errors with these statuses are about the account, and do not quote the request. */
const QUOTABLE = [401, 402, 404, 429];

/** Why one request to a provider failed. What a log prints of it holds no member's text. */
export class ProviderFault extends Error {
  readonly #said: string;

  constructor(
    readonly kind: FaultKind,
    said: string,
    readonly details: Details = {},
  ) {
    const { status = 0, code, param } = details;
    const parts = [
      kind,
      status && `HTTP ${status}`,
      code,
      param,
      QUOTABLE.includes(status) && said,
    ];
    super(parts.filter(Boolean).join(", "));
    this.#said = said;
  }

  /** The provider's own words, which can quote the request. */
  get said(): string {
    return this.#said;
  }
}

const text = z.string().optional().catch(undefined);
const fields = z.object({
  message: text,
  type: text,
  param: text,
  code: z.union([z.string(), z.number()]).optional().catch(undefined),
  n_ctx: z.number().optional().catch(undefined),
});
const wrapped = z.object({ error: fields }).transform(({ error }) => error);
/** Gemini wraps its error in a list, and Mistral does not wrap it at all. */
const errorBody = z.union([z.tuple([wrapped]).transform(([error]) => error), wrapped, fields]);

const NO_CREDIT =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded|arrearage|credit balance is too low/i;
const BAD_KEY = /invalid_api_key|api key not valid|valid api key|api_key_invalid/i;
const OVERFLOW =
  /context[ _](length|size|window)|prompt is too long|request too large|input token count|range of input length/i;
const BLOCKED = /moderation|flagged|content_filter|data_inspection|invalid_prompt|policy/i;

function kindOf(status: number | undefined, words: string): FaultKind {
  if (status === 402 || NO_CREDIT.test(words)) return "no_credit";
  if (status === 401 || BAD_KEY.test(words)) return "bad_key";
  if (status === 413 || OVERFLOW.test(words)) return "overflow";
  if (BLOCKED.test(words) || (/not support/i.test(words) && status !== 403)) return "refused";
  if (status === 403) return "bad_key";
  if (status === undefined) return /invalid_request/.test(words) ? "refused" : "passing";
  return status >= 500 || [408, 409, 429].includes(status) ? "passing" : "refused";
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const after = headers?.get("retry-after");
  const ms =
    Number(headers?.get("retry-after-ms")) ||
    Number(after) * 1000 ||
    Date.parse(after ?? "") - Date.now();
  return ms > 0 ? ms : undefined;
}

/** Reads an error body, which came with a failed response or as an event in a stream. */
export function faultOf(
  body: unknown,
  response?: Pick<Response, "status" | "headers">,
): ProviderFault {
  const error = errorBody.safeParse(body).data ?? {};
  const message = (error.message ?? JSON.stringify(body)).slice(0, 1000);
  const status = response?.status ?? (typeof error.code === "number" ? error.code : undefined);
  const code = [...new Set([error.type, error.code])]
    .filter((part) => typeof part === "string")
    .join(" ");
  const stated = /maximum context length is (\d+)/.exec(message)?.[1];
  return new ProviderFault(kindOf(status, `${code} ${message}`), message, {
    status,
    code,
    param: error.param,
    requestId: response?.headers.get("x-request-id") ?? undefined,
    retryAfterMs: retryAfterMs(response?.headers),
    contextTokens: error.n_ctx ?? (stated ? Number(stated) : undefined),
  });
}

/** Called for every call that fails for a reason which only staff can put right. */
export type OnAlert = (cause: "bad_key" | "no_credit", provider: string) => void;

export function alertOf({ kind }: ProviderFault, provider: string, onAlert?: OnAlert): void {
  if (kind === "bad_key" || kind === "no_credit") onAlert?.(kind, provider);
}
