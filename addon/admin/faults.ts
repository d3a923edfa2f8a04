import type { AdminProblem } from "../../protocol/admin";
import type { Failure } from "../client/failure";

/** Why the server refused a field, or something inside it. Empty when it did not. */
export function faultOf(failure: Failure | undefined, name: string): string {
  const faults = (failure as AdminProblem | undefined)?.faults ?? [];
  return faults.find(({ field }) => `${field}.`.startsWith(`${name}.`))?.reason ?? "";
}

export function isConflict(failure: Failure | undefined): boolean {
  return (failure as AdminProblem | undefined)?.isConflict ?? false;
}
