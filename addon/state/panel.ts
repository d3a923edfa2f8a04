import { tracked } from "@glimmer/tracking";
import type { AskRequest } from "../../protocol/requests";
import type { Api } from "../client/api";
import { loadDeferred } from "../deferred-loader";
import { randomUuid } from "../random-uuid";
import { type ConversationListener, ConversationState } from "./conversation";
import type { ExchangeState } from "./exchange";
import { recallTab, rememberTab, type TabState } from "./memory";
import { PicturesState } from "./pictures";

export interface PostReference {
  topicId: number;
  postNumber: number;
}

const PREPARED_FOR_MS = 60_000;

/** What the panel holds, whether or not it is on screen. */
export class PanelState {
  @tracked isOpen = false;
  /** A full-screen panel has stepped aside for a page that one of its links leads to. */
  @tracked isAside = false;
  @tracked showsHistory = false;
  @tracked conversation: ConversationState;
  @tracked draft: string;
  /** The post that the next question is about. */
  @tracked post: PostReference | undefined;
  /** What a screen reader is told. */
  @tracked announcement = "";
  /** Grows whenever the input should take focus. A panel reopened by a reload does not ask. */
  @tracked focusRequests = 0;

  readonly pictures: PicturesState;
  readonly wasOpen: boolean;
  readonly #api: Api;
  /** What the last page left unfinished, until the panel first opens. */
  #interrupted: TabState | undefined;
  #isEmbedded = false;
  #prepared = { topicId: 0, at: 0 };
  /** A question that was given back, whose id is used again in case the server had taken it. */
  #givenBack: AskRequest | undefined;

  readonly #listener: ConversationListener = {
    changed: () => this.#remember(),
    started: () => (this.announcement = this.#api.host.translate("announce.answering")),
    ended: (exchange) => {
      void this.#announce(exchange);
      void this.#api.refreshQuota();
    },
  };

  constructor(api: Api) {
    const { isOpen = false, draft = "", conversationId, unconfirmed } = recallTab(api.host);
    const conversation = new ConversationState(api, this.#listener, conversationId);
    conversation.unconfirmed = unconfirmed;
    this.#api = api;
    this.conversation = conversation;
    this.draft = draft;
    this.pictures = new PicturesState(api.host);
    this.wasOpen = isOpen;
    this.#interrupted = { conversationId, unconfirmed };
  }

  async open(): Promise<void> {
    this.isOpen = true;
    this.#remember();
    await this.load();
  }

  /** Takes up the conversation that the last page left. */
  async load(): Promise<void> {
    this.#isEmbedded ||= !this.isOpen;
    void loadDeferred(this.#api.host);
    const { conversation } = this;
    const { conversationId, unconfirmed } = this.#interrupted ?? {};
    this.#interrupted = undefined;
    if (conversationId) await conversation.load();
    if (unconfirmed) void this.#submit(conversation, unconfirmed);
  }

  close = (): void => {
    this.isOpen = this.isAside = this.showsHistory = false;
    this.announcement = "";
    this.#remember();
  };

  setAside = (isAside: boolean): void => {
    this.isAside = isAside;
    this.#remember();
  };

  focus(): void {
    this.showsHistory = this.isAside = false;
    this.focusRequests++;
  }

  write(draft: string): void {
    this.draft = draft;
    this.#remember();
  }

  /** Typing on a topic's page lets the server read that topic before the question comes. */
  type = (draft: string): void => {
    this.write(draft);
    const topicId = this.#api.host.currentTopicId();
    const { topicId: lastTopicId, at } = this.#prepared;
    if (!topicId || (topicId === lastTopicId && Date.now() < at + PREPARED_FOR_MS)) return;
    this.#prepared = { topicId, at: Date.now() };
    this.#api.send({ method: "POST", path: `topics/${topicId}/prepare` }).catch(() => undefined);
  };

  /** Puts a text into the input without losing what is there. */
  prefill(text: string): void {
    if (this.draft !== text) this.write([text, this.draft].filter(Boolean).join("\n\n"));
  }

  sendDraft = async (): Promise<void> => {
    const text = this.draft.trim();
    if (this.conversation.isBusy) return;
    this.draft = "";
    await this.ask(text);
  };

  /** Resolves when the answer has ended. A question that is refused becomes the draft. */
  ask = async (text: string): Promise<void> => {
    const { conversation, post } = this;
    if (conversation.isBusy) return this.prefill(text);
    const last = this.#givenBack;
    const id = last?.text === text && last.conversationId === conversation.id && last.id;
    this.post = this.#givenBack = undefined;
    await this.#submit(conversation, {
      id: id || randomUuid(),
      conversationId: conversation.id,
      text,
      topicId: this.#api.host.currentTopicId(),
      ...post,
      pictures: this.pictures.take(),
    });
  };

  /** Without an id, starts a new conversation. */
  switchTo(conversationId?: string): void {
    this.conversation.leave();
    this.conversation = new ConversationState(this.#api, this.#listener, conversationId);
    this.#interrupted = undefined;
    this.announcement = "";
    this.#remember();
    if (conversationId) void this.conversation.load();
  }

  async #submit(conversation: ConversationState, request: AskRequest): Promise<void> {
    if (await conversation.ask(request)) return;
    const { topicId, postNumber } = request;
    // A post that is out of reach would only get the next question refused too.
    const isPostGone = conversation.failure?.code === "topic_not_found";
    if (topicId && postNumber && !isPostGone) this.post ??= { topicId, postNumber };
    this.#givenBack = request;
    this.announcement = "";
    this.pictures.giveBack(request.pictures);
    this.prefill(request.text);
  }

  async #announce({ answer, sources, status, problem }: ExchangeState): Promise<void> {
    const { host } = this.#api;
    const words = async (): Promise<string> =>
      (await loadDeferred(host))?.plainText(answer, sources) ?? answer;
    const outcome = status === "stopped" ? host.translate("answer.stopped") : problem?.message;
    if (this.isOpen || this.#isEmbedded) this.announcement = outcome ?? (await words());
  }

  #remember(): void {
    const { id: conversationId, unconfirmed: request } = this.conversation;
    const unconfirmed = request && { ...request, pictures: undefined };
    const { draft } = this;
    const isOpen = this.isOpen && !this.isAside;
    rememberTab(this.#api.host, { isOpen, draft, conversationId, unconfirmed });
  }
}
