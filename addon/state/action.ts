import { tracked } from "@glimmer/tracking";
import { type Failure, toFailure } from "../client/failure";
import type { Host } from "../host";

/** A request that a click starts. A second click while it runs does nothing. */
export class ActionState {
  @tracked isRunning = false;
  @tracked failure: Failure | undefined;

  /** True when the work was done. */
  async run(host: Host, work: () => Promise<void>): Promise<boolean> {
    if (this.isRunning) return false;
    this.isRunning = true;
    this.dismiss();
    await work().catch((error: unknown) => (this.failure = toFailure(error, host)));
    this.isRunning = false;
    return !this.failure;
  }

  dismiss = (): void => {
    this.failure = undefined;
  };
}
