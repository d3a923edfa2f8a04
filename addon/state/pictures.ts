import { waitForPromise } from "@ember/test-waiters";
import { tracked } from "@glimmer/tracking";
import type { AskRequest } from "../../protocol/requests";
import { loadDeferred } from "../deferred-loader";
import type { Host } from "../host";

export type Picture = NonNullable<AskRequest["pictures"]>[number];

const MAX_PICTURES = 3;

/** The pictures that will go with the next question. */
export class PicturesState {
  @tracked list: Picture[] = [];
  /** Why the last file was left out. */
  @tracked complaint: string | undefined;

  readonly #host: Host;

  constructor(host: Host) {
    this.#host = host;
  }

  add = async (files: File[]): Promise<void> => {
    this.complaint = undefined;
    for (const file of files) {
      const picture = await waitForPromise(this.#read(file));
      if (this.list.length >= MAX_PICTURES) {
        this.complaint = this.#host.translate("pictures.too_many", { max: MAX_PICTURES });
        return;
      }
      if (picture) this.list = [...this.list, picture];
      else this.complaint = this.#host.translate("pictures.unreadable", { name: file.name });
    }
  };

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
    this.list = [...pictures, ...this.list].slice(0, MAX_PICTURES);
  }

  async #read(file: File): Promise<Picture | undefined> {
    return (await loadDeferred(this.#host))?.shrinkPicture(file).catch(() => undefined);
  }
}
