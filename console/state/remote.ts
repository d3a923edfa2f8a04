import { tracked } from "@glimmer/tracking";
import { type Failure, toFailure } from "../../addon/client/failure";
import type { Admin } from "./admin";

/** Something that the server has, read when a page opens. */
export class Remote<Value> {
  @tracked value: Value | undefined;
  @tracked failure: Failure | undefined;

  readonly #admin: Admin;
  readonly #path: string;
  #latest = 0;

  constructor(admin: Admin, path: string) {
    this.#admin = admin;
    this.#path = path;
    // After the render that made it, which must not depend on the session.
    queueMicrotask(() => void this.load());
  }

  load = async (): Promise<void> => {
    const turn = ++this.#latest;
    try {
      const value = await this.#admin.get<Value>(this.#path);
      if (turn === this.#latest) [this.value, this.failure] = [value, undefined];
    } catch (error) {
      if (turn === this.#latest) this.failure = toFailure(error, this.#admin.host);
    }
  };
}
