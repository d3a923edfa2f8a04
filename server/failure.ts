import type { Problem, ProblemCode } from "../protocol/conversation";
import { type Texts, translate } from "./texts";

interface Details {
  values?: Record<string, string | number>;
  retryAt?: Date;
  cause?: unknown;
}

/** As Node, SQLite and PostgreSQL say it. */
const DISK_FULL = ["ENOSPC", "SQLITE_FULL", "53100"];

export const isDiskFull = (error: unknown): boolean =>
  DISK_FULL.includes(String((error as { code?: unknown } | null)?.code));

/** A fault that a member is told about. Its cause is for the log alone. */
export class Failure extends Error {
  constructor(
    readonly code: ProblemCode,
    readonly details: Details = {},
  ) {
    super(translate("en", `server.problems.${code}`, details.values), { cause: details.cause });
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure(isDiskFull(error) ? "disk_full" : "internal", { cause: error });
  }

  toProblem(texts: Texts): Problem {
    return {
      code: this.code,
      message: texts(`server.problems.${this.code}`, this.details.values),
      retryAt: this.details.retryAt?.toISOString(),
    };
  }
}

/** A mistake by whoever runs a command. It is printed as it is, without a stack. */
export class UsageError extends Error {}
