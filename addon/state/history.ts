import { tracked } from "@glimmer/tracking";
import type { ConversationPage, ConversationSummary } from "../../protocol/conversation";
import type { Api } from "../client/api";
import { type Failure, toFailure } from "../client/failure";

/** The member's earlier conversations, a page at a time. */
export class HistoryState {
  @tracked conversations: readonly ConversationSummary[] = [];
  @tracked hasMore = true;
  @tracked isLoading = true;
  @tracked failure: Failure | undefined;

  readonly #api: Api;
  #next: string | undefined;

  constructor(api: Api) {
    this.#api = api;
    void this.#fetchPage("conversations");
  }

  loadMore = async (): Promise<void> => {
    if (this.isLoading) return;
    this.isLoading = true;
    this.failure = undefined;
    const query = this.#next ? `?before=${encodeURIComponent(this.#next)}` : "";
    await this.#fetchPage(`conversations${query}`);
  };

  /** False when the conversation is still there. */
  async delete(id: string): Promise<boolean> {
    this.failure = undefined;
    try {
      await this.#api.send({ method: "DELETE", path: `conversations/${id}` });
    } catch (error) {
      const failure = toFailure(error, this.#api.host);
      if (failure.code !== "not_found") {
        this.failure = failure;
        return false;
      }
    }
    this.conversations = this.conversations.filter((conversation) => conversation.id !== id);
    return true;
  }

  async #fetchPage(path: string): Promise<void> {
    try {
      const page = await this.#api.json<ConversationPage>({ method: "GET", path });
      this.conversations = [...this.conversations, ...page.conversations];
      this.#next = page.next;
      this.hasMore = Boolean(page.next);
    } catch (error) {
      this.failure = toFailure(error, this.#api.host);
    }
    this.isLoading = false;
  }
}
