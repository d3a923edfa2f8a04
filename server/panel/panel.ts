import { randomUUID } from "node:crypto";
import type { Conversation, Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import type { AskRequest } from "../../protocol/requests";
import type { Member } from "../access/audience";
import { type Answers, parseQuestionText } from "../answers/answers";
import { type Feed, feedOf } from "../answers/broadcast";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { Conversations, StoredExchange } from "./conversations";
import { panelPlace } from "./history";
import { PastedPictures } from "./pasted-pictures";
import { RunningExchange } from "./running-exchange";
import {
  type Asker,
  panelQuestion,
  type QuestionParts,
  RECALLED_EXCHANGES,
} from "./panel-question";

interface Parts extends Omit<QuestionParts, "pictures"> {
  conversations: Conversations;
  answers: Answers;
  isHandedOver: (conversationId: string) => Promise<boolean>;
  onAsked: (member: Member) => void;
  log: Log;
}

interface Slot {
  memberId: number;
  conversationId: string;
  running: Promise<RunningExchange>;
}

const MOST_AT_ONCE = 3;
const MOST_EXCHANGES = 500;

/** The quick-chat panel's side of the server: asking, resuming, stopping and retrying. */
export class Panel {
  /** By exchange id. A slot is taken before the first wait, so that a double click asks once. */
  readonly #slots = new Map<string, Slot>();
  readonly #pictures = new PastedPictures();

  constructor(private readonly parts: Parts) {}

  async ask(asker: Asker, request: AskRequest): Promise<Feed<ExchangeEvent>> {
    const { conversations } = this.parts;
    const { id, topicId, postNumber, conversationId = randomUUID() } = request;
    const question = parseQuestionText(request.text);
    if (request.conversationId) await conversations.summary(asker.member.id, conversationId);
    const isRepeat = await conversations.exchange(asker.member.id, id);
    if (isRepeat || this.#slots.has(id)) return this.resume(asker, id);
    this.#pictures.add(conversationId, request.pictures ?? []);
    const createdAt = new Date().toISOString();
    const viewed = topicId ? { topicId, postNumber } : undefined;
    return this.#start(asker, { id, conversationId, question, createdAt }, viewed);
  }

  async retry(asker: Asker, id: string): Promise<Feed<ExchangeEvent>> {
    const { exchange, viewed } = await this.#stored(asker, id);
    const [last] = await this.parts.conversations.exchanges(exchange.conversationId, 1);
    if (last?.exchange.id !== id) throw new Failure("bad_request");
    return this.#slots.has(id) ? this.resume(asker, id) : this.#start(asker, exchange, viewed);
  }

  async resume(asker: Asker, id: string): Promise<Feed<ExchangeEvent>> {
    const running = await this.#running(asker, id);
    if (running) return running.broadcast.feed;
    const exchange = this.#asEnded((await this.#stored(asker, id)).exchange, asker);
    return feedOf<ExchangeEvent>({ type: "snapshot", exchange }, { type: "end", exchange });
  }

  async stop(asker: Asker, id: string): Promise<void> {
    const running = await this.#running(asker, id);
    await (running ? running.stop() : this.#stored(asker, id));
  }

  async conversation(asker: Asker, id: string): Promise<Conversation> {
    const { conversations } = this.parts;
    const summary = await conversations.summary(asker.member.id, id);
    const stored = await conversations.exchanges(id, MOST_EXCHANGES);
    const exchanges = stored.map(({ exchange }) =>
      this.#slots.has(exchange.id) ? exchange : this.#asEnded(exchange, asker),
    );
    return { ...summary, exchanges };
  }

  async delete(asker: Asker, id: string): Promise<void> {
    await this.parts.conversations.summary(asker.member.id, id);
    await this.#stopAll((slot) => slot.conversationId === id);
    await this.parts.answers.memory.idle(panelPlace(id));
    this.#pictures.forget(id);
    await this.parts.conversations.delete(asker.member.id, id);
  }

  close(): Promise<void> {
    return this.#stopAll(() => true, new Failure("interrupted"));
  }

  async #stopAll(matches: (slot: Slot) => boolean, reason?: Failure): Promise<void> {
    const slots = [...this.#slots.values()].filter(matches);
    await Promise.allSettled(slots.map(async (slot) => (await slot.running).stop(reason)));
  }

  async #start(
    asker: Asker,
    asked: Pick<Exchange, "id" | "conversationId" | "question" | "createdAt">,
    viewed: StoredExchange["viewed"],
  ): Promise<Feed<ExchangeEvent>> {
    const { id, conversationId } = asked;
    const memberId = asker.member.id;
    const own = [...this.#slots.values()].filter((slot) => slot.memberId === memberId);
    if (own.length >= MOST_AT_ONCE || own.some((slot) => slot.conversationId === conversationId)) {
      throw new Failure("busy");
    }
    const exchange: Exchange = {
      ...asked,
      answer: "",
      sources: [],
      status: "streaming",
      problem: undefined,
      rating: undefined,
    };
    const running = this.#launch(asker, exchange, viewed);
    this.#slots.set(id, { memberId, conversationId, running });
    const free = (): boolean => this.#slots.delete(id);
    running.then((it) => it.finished).then(free, free);
    return (await running).broadcast.feed;
  }

  async #launch(
    asker: Asker,
    exchange: Exchange,
    viewed: StoredExchange["viewed"],
  ): Promise<RunningExchange> {
    const { conversations, answers, log } = this.parts;
    const { member } = asker;
    if (await this.parts.isHandedOver(exchange.conversationId)) throw new Failure("handed_over");
    const admission = await answers.admit(member);
    try {
      const recent = await conversations.exchanges(exchange.conversationId, RECALLED_EXCHANGES);
      const earlier = recent.filter((it) => it.exchange.id !== exchange.id);
      const position = (earlier.at(-1)?.position ?? 0) + 1;
      if (position > MOST_EXCHANGES) throw new Failure("conversation_full");
      const question = await panelQuestion(
        asker,
        { exchange, viewed, earlier },
        { ...this.parts, pictures: this.#pictures },
      );
      const stored = { exchange, position, viewed, provenance: [] };
      await conversations.begin(member.id, stored);
      this.parts.onAsked(member);
      return new RunningExchange(
        stored,
        (delivery) => answers.answer(question, admission, delivery),
        conversations,
        log,
        recent.find((it) => it.exchange.id === exchange.id),
      );
    } catch (error) {
      await answers.refund(admission);
      throw error;
    }
  }

  #running({ member }: Asker, id: string): Promise<RunningExchange> | undefined {
    const slot = this.#slots.get(id);
    if (slot && slot.memberId !== member.id) throw new Failure("not_found");
    return slot?.running;
  }

  async #stored({ member }: Asker, id: string): Promise<StoredExchange> {
    const stored = await this.parts.conversations.exchange(member.id, id);
    if (!stored) throw new Failure("not_found");
    return stored;
  }

  /** An answer that died with its process was stored with no problem to show. */
  #asEnded(exchange: Exchange, { locale }: Asker): Exchange {
    if (exchange.problem || !["streaming", "failed"].includes(exchange.status)) return exchange;
    return { ...exchange, status: "failed", problem: new Failure("interrupted").toProblem(locale) };
  }
}
