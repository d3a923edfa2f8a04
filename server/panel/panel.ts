import { randomUUID } from "node:crypto";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Conversation, Exchange } from "../../protocol/conversation";
import type { ExchangeEvent } from "../../protocol/events";
import type { AskRequest } from "../../protocol/requests";
import type { Member } from "../access/audience";
import { type Answers, parseQuestionText } from "../answers/answers";
import { type Feed, feedOf } from "../answers/broadcast";
import { Failure } from "../failure";
import type { Log } from "../log";
import type { Settings } from "../settings/settings";
import { erasePlace } from "../store/erase";
import type { Lease } from "../store/leases";
import type { Channel } from "../store/peers";
import type { Store } from "../store/store";
import type { Attachment } from "../tools/tool";
import type { Conversations, StoredExchange } from "./conversations";
import { panelPlace } from "./history";
import {
  type Asker,
  panelQuestion,
  type QuestionParts,
  RECALLED_EXCHANGES,
} from "./panel-question";
import { PastedPictures } from "./pasted-pictures";
import { RunningExchange } from "./running-exchange";
import { type Slot, type SlotParts, Slots } from "./slots";

interface Parts extends QuestionParts, SlotParts {
  store: Store;
  conversations: Conversations;
  answers: Answers;
  settings: Settings;
  isHandedOver: (conversationId: string) => Promise<boolean>;
  onAsked: (member: Member) => void;
  /** Aborts when the server takes no more questions. */
  draining: AbortSignal;
  signal: AbortSignal;
  log: Log;
}

interface Asked extends Pick<StoredExchange, "viewed"> {
  exchange: Pick<Exchange, "id" | "conversationId" | "question" | "createdAt">;
  pasted: Attachment[];
  /** It begins a conversation, so there is nothing earlier to read. */
  isFirst?: boolean;
}

const MOST_EXCHANGES = 500;

/** The quick-chat panel's side of the server: asking, resuming, stopping and retrying. */
export class Panel {
  readonly #slots: Slots;
  readonly #pictures: PastedPictures;
  readonly #deletions: Channel<string>;

  constructor(private readonly parts: Parts) {
    this.#slots = new Slots(parts);
    this.#pictures = new PastedPictures(parts.store);
    // A summary that was being written elsewhere would outlive its conversation.
    this.#deletions = parts.peers.channel("deleted", async (place) => {
      await parts.answers.memory.idle(place);
      await erasePlace(parts.store, place);
    });
  }

  async ask(asker: Asker, request: AskRequest): Promise<Feed<ExchangeEvent>> {
    const { conversations } = this.parts;
    const { id, topicId, postNumber, conversationId = randomUUID() } = request;
    const question = parseQuestionText(request.text);
    if (request.conversationId) await conversations.summary(asker.member.id, conversationId);
    if (await conversations.exchange(asker.member.id, id)) return this.resume(asker, id);
    return this.#start(asker, {
      exchange: { id, conversationId, question, createdAt: new Date().toISOString() },
      viewed: topicId ? { topicId, postNumber } : undefined,
      pasted: request.pictures ?? [],
      isFirst: !request.conversationId,
    });
  }

  async retry(asker: Asker, id: string): Promise<Feed<ExchangeEvent>> {
    const { exchange, viewed } = await this.#stored(asker, id);
    const [last] = await this.parts.conversations.exchanges(exchange.conversationId, 1);
    if (last?.exchange.id !== id) throw new Failure("bad_request");
    return this.#start(asker, { exchange, viewed, pasted: [] });
  }

  async resume(asker: Asker, id: string): Promise<Feed<ExchangeEvent>> {
    const feed = await (await this.#slot(asker, id))?.feed();
    if (feed) return feed;
    const exchange = asEnded((await this.#stored(asker, id)).exchange, asker, this.parts.settings);
    return feedOf<ExchangeEvent>({ type: "snapshot", exchange }, { type: "end", exchange });
  }

  async stop(asker: Asker, id: string): Promise<void> {
    const slot = await this.#slot(asker, id);
    await (slot ? slot.stop() : this.#stored(asker, id));
  }

  async conversation(asker: Asker, id: string): Promise<Conversation> {
    const { conversations } = this.parts;
    const summary = await conversations.summary(asker.member.id, id);
    const slots = await this.#slots.of(asker.member.id);
    const stored = await conversations.exchanges(id, MOST_EXCHANGES);
    const exchanges = stored.map(({ exchange }) =>
      slots.some((slot) => slot.id === exchange.id)
        ? exchange
        : asEnded(exchange, asker, this.parts.settings),
    );
    return { ...summary, exchanges };
  }

  async delete({ member }: Asker, id: string): Promise<void> {
    const { conversations, answers } = this.parts;
    await conversations.summary(member.id, id);
    await (await this.#slots.of(member.id)).find((slot) => slot.conversationId === id)?.stop();
    await answers.memory.idle(panelPlace(id));
    await conversations.delete(member.id, id);
    this.#deletions.send(panelPlace(id));
  }

  /** Resolves when this process is writing no answer. */
  idle(): Promise<void> {
    return this.#slots.idle();
  }

  async #start(asker: Asker, asked: Asked): Promise<Feed<ExchangeEvent>> {
    if (this.parts.draining.aborted) throw new Failure("interrupted");
    const slot = { ...asked.exchange, memberId: asker.member.id };
    const feed = await this.#slots.fill(slot, (lease) => this.#launch(asker, asked, lease));
    // The embedding call leaves first, as the member waits for it and not for the reply's head.
    await nextTurn();
    return feed ?? this.resume(asker, slot.id);
  }

  async #launch(asker: Asker, asked: Asked, lease: Lease): Promise<RunningExchange> {
    const { conversations, answers } = this.parts;
    const { member } = asker;
    const { viewed, pasted, isFirst } = asked;
    const { id, conversationId, question: text, createdAt } = asked.exchange;
    const exchange: Exchange = {
      ...{ id, conversationId, question: text, createdAt },
      ...{ answer: "", sources: [], status: "streaming" },
    };
    if (!isFirst && (await this.parts.isHandedOver(conversationId)))
      throw new Failure("handed_over");
    const admission = await answers.admit(member, { id: lease.name, lease });
    try {
      const [recent, pictures] = isFirst
        ? [[], pasted]
        : await Promise.all([
            conversations.exchanges(conversationId, RECALLED_EXCHANGES),
            this.#pictures.with(conversationId, pasted),
          ]);
      const earlier = recent.filter((it) => it.exchange.id !== id);
      const position = (earlier.at(-1)?.position ?? 0) + 1;
      if (position > MOST_EXCHANGES) throw new Failure("conversation_full");
      const question = await panelQuestion(
        asker,
        { exchange, viewed, earlier, pictures },
        this.parts,
      );
      const stored = { exchange, position, viewed, provenance: [] };
      await conversations.begin(member.id, stored);
      await this.#pictures.keep(conversationId, pictures);
      this.parts.onAsked(member);
      return new RunningExchange(
        stored,
        (delivery) => answers.answer(question, admission, delivery),
        { ...this.parts, lease },
        recent.find((it) => it.exchange.id === id),
      );
    } catch (error) {
      await answers.refund(admission);
      throw error;
    }
  }

  async #slot({ member }: Asker, id: string): Promise<Slot | undefined> {
    return (await this.#slots.of(member.id)).find((slot) => slot.id === id);
  }

  async #stored({ member }: Asker, id: string): Promise<StoredExchange> {
    const stored = await this.parts.conversations.exchange(member.id, id);
    if (!stored) throw new Failure("not_found");
    return stored;
  }
}

/** An answer that died with its process was stored with no problem to show. */
function asEnded(exchange: Exchange, { locale }: Asker, settings: Settings): Exchange {
  if (exchange.problem || !["streaming", "failed"].includes(exchange.status)) return exchange;
  return {
    ...exchange,
    status: "failed",
    problem: new Failure("interrupted").toProblem(settings.textsIn(locale)),
  };
}
