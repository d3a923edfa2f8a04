import { waitForPromise } from "@ember/test-waiters";
import { tracked } from "@glimmer/tracking";
import type { AskRequest } from "../../protocol/requests";
import { loadDeferred } from "../deferred-loader";
import type { Host } from "../host";

export type Picture = NonNullable<AskRequest["pictures"]>[number];

/** The pictures that will go with the next question. */
export class PicturesState {
  @tracked list: Picture[] = [];
  /** Why the last file was left out. */
  @tracked complaint: string | undefined;

  readonly max = 3;
  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  add = (files: File[]): Promise<void> =>
    waitForPromise(
      loadDeferred(this.#host).then((deferred) => deferred?.addPictures(this, files, this.#host)),
    );

  remove(picture: Picture): void {
    this.complaint = undefined;
    this.list = this.list.filter((kept) => kept !== picture);
  }

  /** Hands the pictures over to a question. */
  take(): Picture[] | undefined {
    const { list } = this;
    this.complaint = undefined;
    this.list = [];
    return list.length > 0 ? list : undefined;
  }

  giveBack(pictures: Picture[] = []): void {
    this.list = [...pictures, ...this.list].slice(0, this.max);
  }
}
