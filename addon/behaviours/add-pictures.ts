import type { Host } from "../host";
import type { Picture, PicturesState } from "../state/pictures";

const MAX_SIDE_PX = 1568;
const MAX_URL_LENGTH = 2 * 2 ** 20;

/** Redrawing also leaves behind what the file says of where and when it was taken. */
async function shrinkPicture(file: File): Promise<Picture> {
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

/** Adds the files that are pictures, as far as there is room, and says why any was left out. */
export async function addPictures(
  pictures: PicturesState,
  files: File[],
  { translate }: Host,
): Promise<void> {
  const { max } = pictures;
  pictures.complaint = undefined;
  for (const file of files) {
    const picture = await shrinkPicture(file).catch(() => undefined);
    if (pictures.list.length >= max) {
      pictures.complaint = translate("pictures.too_many", { max });
      return;
    }
    if (picture) pictures.list = [...pictures.list, picture];
    else pictures.complaint = translate("pictures.unreadable", { name: file.name });
  }
}
