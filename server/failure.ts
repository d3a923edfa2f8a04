import type { Problem, ProblemCode } from "../protocol/conversation";
import { type Locale, translate } from "./texts";

interface Details {
  values?: Record<string, string | number>;
  retryAt?: Date;
  cause?: unknown;
}

/** A fault that a member is told about. Its cause is for the log alone. */
export class Failure extends Error {
  constructor(
    readonly code: ProblemCode,
    readonly details: Details = {},
  ) {
    super(translate("en", `server.problems.${code}`, details.values), { cause: details.cause });
  }

  static from(error: unknown): Failure {
    return error instanceof Failure ? error : new Failure("internal", { cause: error });
  }

  toProblem(locale: Locale): Problem {
    return {
      code: this.code,
      message: translate(locale, `server.problems.${this.code}`, this.details.values),
      retryAt: this.details.retryAt?.toISOString(),
    };
  }
}

/** A mistake by whoever runs a command. It is printed as it is, without a stack. */
export class UsageError extends Error {}
