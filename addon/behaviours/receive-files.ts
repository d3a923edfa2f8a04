/** Takes the files that are pasted or dropped on the element, or picked in a file input inside it. */
export function receiveFiles(
  element: HTMLElement,
  onFiles: ((files: File[]) => unknown) | undefined,
): (() => void) | undefined {
  if (!onFiles) return undefined;
  const listening = new AbortController();
  const options = { signal: listening.signal };

  const receive = (event: Event, transfer: DataTransfer | null): void => {
    if (!transfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type !== "dragover") onFiles([...transfer.files]);
  };
  const onPaste = (event: ClipboardEvent): void => {
    // Office programs copy a picture of the text along with the text.
    if (!event.clipboardData?.types.includes("text/rtf")) receive(event, event.clipboardData);
  };
  const onPick = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (!input.files) return;
    onFiles([...input.files]);
    input.value = "";
  };

  element.addEventListener("paste", onPaste, options);
  element.addEventListener("change", onPick, options);
  for (const name of ["dragover", "drop"] as const) {
    element.addEventListener(name, (event) => receive(event, event.dataTransfer), options);
  }
  return () => listening.abort();
}
