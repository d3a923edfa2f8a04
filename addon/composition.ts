/** Whether a key belongs to an input method. Safari ends composition first, but marks the key. */
export function isComposing(
  event: Pick<KeyboardEvent, "isComposing"> & { keyCode: number },
): boolean {
  return event.isComposing || event.keyCode === 229;
}
