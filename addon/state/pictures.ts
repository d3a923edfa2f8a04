import { waitForPromise } from "@ember/test-waiters";
import { tracked } from "@glimmer/tracking";
import type { AskRequest } from "../../protocol/requests";
import type { Translate } from "../host";

export type Picture = NonNullable<AskRequest["pictures"]>[number];

const MAX_PICTURES = 3;
const MAX_SIDE_PX = 1568;
const MAX_URL_LENGTH = 2 * 2 ** 20;

/** Redrawing also leaves behind what the file says of where and when it was taken. */
async function shrink(file: File): Promise<Picture> {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, MAX_SIDE_PX / Math.max(image.width, image.height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(image.width * scale));
  canvas.height = Math.max(1, Math.round(image.height * scale));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  // PNG keeps a screenshot's text sharp; a photograph is too large that way.
  let url = canvas.toDataURL();
  for (let quality = 0.9; url.length > MAX_URL_LENGTH; quality /= 1.5) {
    url = canvas.toDataURL("image/jpeg", quality);
  }
  return { name: file.name.slice(0, 200), url };
}

/** The pictures that will go with the next question. */
export class PicturesState {
  @tracked list: Picture[] = [];
  /** Why the last file was left out. */
  @tracked complaint: string | undefined;

  readonly #translate: Translate;

  constructor(translate: Translate) {
    this.#translate = translate;
  }

  add = async (files: File[]): Promise<void> => {
    this.complaint = undefined;
    for (const file of files) {
      const picture = await waitForPromise(shrink(file)).catch(() => undefined);
      if (this.list.length >= MAX_PICTURES) {
        this.complaint = this.#translate("pictures.too_many", { max: MAX_PICTURES });
        return;
      }
      if (picture) this.list = [...this.list, picture];
      else this.complaint = this.#translate("pictures.unreadable", { name: file.name });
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
}
