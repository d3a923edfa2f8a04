import type { Context } from "hono";
import { z } from "zod";
import type { AdminProblem } from "../../protocol/admin";
import { localeOfRequest } from "../http/requests";
import { InvalidSettings, SettingsConflict } from "../settings/settings";
import { type Locale, translate } from "../texts";

const REFUSALS = {
  admins_only: { status: 403, code: "forbidden" },
  no_reader_key: { status: 403, code: "forbidden" },
  no_member: { status: 404, code: "not_found" },
  no_answer: { status: 404, code: "not_found" },
} as const;

const ZOD_LOCALES = { en: z.locales.en, zh_CN: z.locales.zhCN, ja: z.locales.ja };

/** Names a text under `refusals` in the console's locale files. */
export class Refusal extends Error {
  constructor(readonly reason: keyof typeof REFUSALS) {
    super(reason);
  }
}

/** The parsed value, or a refusal that gives each faulty field's reason in the admin's language. */
export function validated<T>(schema: z.ZodType<T>, value: unknown, locale: Locale): T {
  const result = schema.safeParse(value, { error: ZOD_LOCALES[locale]().localeError });
  if (result.success) return result.data;
  throw InvalidSettings.from(result.error);
}

/** Any other error is left to the server's own handler. */
export function explainRefusal(error: Error, context: Context): Response {
  const say = (key: string): string =>
    translate(localeOfRequest(context), `console.refusals.${key}`);
  const refuse = (problem: AdminProblem, status: 400 | 403 | 404 | 409): Response =>
    context.json({ error: problem }, status);

  if (error instanceof Refusal) {
    const { status, code } = REFUSALS[error.reason];
    return refuse({ code, message: say(error.reason) }, status);
  }
  if (error instanceof InvalidSettings) {
    return refuse({ code: "bad_request", message: say("invalid"), faults: error.faults }, 400);
  }
  if (error instanceof SettingsConflict) {
    return refuse({ code: "busy", message: say("conflict"), isConflict: true }, 409);
  }
  throw error;
}
