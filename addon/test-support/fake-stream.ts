/** A server-sent event response that a test writes to. */
export class FakeStream<Event> {
  readonly response: Response;
  #controller: ReadableStreamDefaultController<string> | undefined;

  constructor(signal?: AbortSignal | null) {
    const body = new ReadableStream<string>({
      start: (controller): void => void (this.#controller = controller),
    });
    this.response = new Response(body.pipeThrough(new TextEncoderStream()));
    signal?.addEventListener("abort", () => this.break());
  }

  get isOpen(): boolean {
    return this.#controller !== undefined;
  }

  send(event: Event): void {
    this.#controller?.enqueue(`data: ${JSON.stringify(event)}\n\n`);
  }

  close(): void {
    this.#controller?.close();
    this.#controller = undefined;
  }

  break(): void {
    this.#controller?.error(new TypeError("The connection was lost."));
    this.#controller = undefined;
  }
}
