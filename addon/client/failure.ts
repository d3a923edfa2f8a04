import type { Problem, ProblemCode } from "../../protocol/conversation";
import type { Host } from "../host";

/** What can go wrong without the server saying so. */
type LocalCode = "offline" | "signed_out" | "sign_in_failed";

export interface Failure extends Omit<Problem, "code"> {
  code: ProblemCode | LocalCode;
}

export class FailureError extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function localError(code: LocalCode, { translate }: Pick<Host, "translate">): FailureError {
  return new FailureError({ code, message: translate(`failure.${code}`) });
}

/** Anything that the server did not explain is a broken connection, as far as a member can act. */
export function toFailure(error: unknown, host: Pick<Host, "translate">): Failure {
  return (error instanceof FailureError ? error : localError("offline", host)).failure;
}
