import { tracked } from "@glimmer/tracking";
import type { CategoryPrompt, PreviewEvent } from "../../protocol/admin";
import type { Api } from "../client/api";
import { type Failure, toFailure } from "../client/failure";
import { AnswerState } from "../state/answer";

/** What the bot would reply to a topic, as it arrives. */
export class PreviewState extends AnswerState {
  @tracked isStreaming = true;
  @tracked isSilent = false;
  @tracked failure: Failure | undefined;

  readonly #stopping = new AbortController();

  async run(api: Api, body: { topicId: number; value: CategoryPrompt }): Promise<void> {
    const { signal } = this.#stopping;
    let cause: unknown;
    await api
      .stream({ method: "POST", path: "admin/previews", body, signal }, (event: PreviewEvent) => {
        if (event.type !== "end") return this.advance(event);
        const { text: answer, sources, isSilent, problem: failure } = event;
        Object.assign(this, { answer, sources, isSilent, failure, isStreaming: false });
      })
      .catch((error: unknown) => (cause = error));
    if (this.isStreaming && !signal.aborted) this.failure = toFailure(cause, api.host);
    this.isStreaming = false;
  }

  stop = (): void => this.#stopping.abort();
}
