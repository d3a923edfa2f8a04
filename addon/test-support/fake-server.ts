import type { Conversation, Exchange, Problem } from "../../protocol/conversation";
import type { LiveEvent } from "../../protocol/events";
import type { AskRequest } from "../../protocol/requests";
import type { Session } from "../../protocol/session";
import { randomUuid } from "../random-uuid";
import { FakeAnswer } from "./fake-answer";
import { FakeStream } from "./fake-stream";

const SESSION: Session = {
  token: "token",
  expiresAt: "2100-01-01T00:00:00Z",
  member: { id: 1, username: "alice", admin: false },
  access: true,
  bot: { username: "docent", name: "Docent", avatarUrl: null },
  provider: "OpenAI",
  quickChat: "panel",
  greeting: "",
  starters: [],
  maxQuestionLength: 4000,
  canSeePictures: false,
  canHandOver: false,
  optedOut: false,
};

const refusal = (error: Problem): Response => Response.json({ error }, { status: 400 });
const notFound = (): Response => refusal({ code: "not_found", message: "That no longer exists." });
const noContent = (): Response => new Response(null, { status: 204 });

/** The Docent server's API in memory. Give its `fetch` to a host. */
export class FakeServer {
  readonly session: Session;
  /** Every request so far. `route` reads like `POST exchanges`. */
  readonly requests: { route: string; body: unknown }[] = [];
  /** Oldest first. */
  conversations: Conversation[] = [];
  /** The stream that a live answer last opened. */
  live: FakeStream<LiveEvent> | undefined;
  /** Makes every request fail as a dead connection does. */
  isDown = false;
  /** Refuses the next request. */
  nextProblem: Problem | undefined;
  /** Runs for each question. Leave it out to write the answer step by step through `answer`. */
  onQuestion: ((answer: FakeAnswer) => void) | undefined;

  readonly #answers = new Map<string, FakeAnswer>();

  constructor(session: Partial<Session> = {}) {
    this.session = { ...SESSION, ...session };
  }

  /** The answer to the latest question. */
  get answer(): FakeAnswer {
    const answer = [...this.#answers.values()].at(-1);
    if (!answer) throw new Error("Nothing has been asked yet.");
    return answer;
  }

  /** Stores an earlier conversation and returns its id. */
  addConversation(exchanges: (Partial<Exchange> & Pick<Exchange, "question">)[]): string {
    const id = randomUuid();
    for (const exchange of exchanges) {
      this.#store({ conversationId: id, status: "done", ...exchange });
    }
    return id;
  }

  fetch: typeof fetch = async (address, options = {}) => {
    const request = new Request(address, options);
    const route = `${request.method} ${new URL(request.url).pathname.split("/api/")[1]}`;
    const body: unknown = options.body ? await request.json() : undefined;
    this.requests.push({ route, body });
    if (this.isDown) throw new TypeError("Failed to fetch");
    const problem = this.nextProblem;
    this.nextProblem = undefined;
    return problem ? refusal(problem) : this.#reply(route, body, options.signal);
  };

  #reply(route: string, body: unknown, signal?: AbortSignal | null): Response {
    const [resource, id = "", action] = route.split("/");
    const answer = this.#answers.get(id);
    const conversation = this.conversations.find((candidate) => candidate.id === id);
    switch ([resource, id && ":id", action].filter(Boolean).join("/")) {
      case "POST session/:id":
        return Response.json({ sso: "", sig: "" });
      case "POST session":
        return Response.json(this.session);
      case "POST exchanges": {
        const { id, conversationId, text } = body as AskRequest;
        const joined = this.#answers.get(id)?.listen(signal);
        return joined ?? this.#start(this.#store({ id, conversationId, question: text }), signal);
      }
      case "GET exchanges/:id/events":
        return answer?.listen(signal) ?? notFound();
      case "POST exchanges/:id/retry":
        if (!answer) return notFound();
        Object.assign(answer.exchange, { answer: "", status: "streaming", problem: undefined });
        return this.#start(answer, signal);
      case "POST exchanges/:id/stop":
        answer?.stop();
        return noContent();
      case "GET conversations":
        return Response.json({ conversations: this.conversations.toReversed() });
      case "GET conversations/:id":
        return conversation ? Response.json(conversation) : notFound();
      case "DELETE conversations/:id":
        this.conversations = this.conversations.filter((kept) => kept !== conversation);
        return noContent();
      case "POST conversations/:id/handover":
      case "POST quick-chat":
        return Response.json({ path: "/t/message/1" });
      case "PUT preferences":
        Object.assign(this.session, body);
        return noContent();
      case "GET quota":
        return Response.json(this.session.quota);
      case "PUT exchanges/:id/rating":
      case "POST topics/:id/prepare":
        return noContent();
      case "GET topics/:id/live":
        return (this.live = new FakeStream(signal)).response;
      default:
        return notFound();
    }
  }

  #start(answer: FakeAnswer, signal?: AbortSignal | null): Response {
    const response = answer.listen(signal);
    this.onQuestion?.(answer);
    return response;
  }

  #store(parts: Partial<Exchange> & Pick<Exchange, "question">): FakeAnswer {
    const { id = randomUuid(), conversationId = randomUuid(), question } = parts;
    const createdAt = new Date().toISOString();
    const blank = { answer: "", sources: [], status: "streaming" as const, createdAt };
    const exchange = { ...blank, ...parts, id, conversationId };
    const known = this.conversations.find((conversation) => conversation.id === conversationId);
    const fresh = { id: conversationId, title: question, updatedAt: exchange.createdAt };
    if (known) known.exchanges.push(exchange);
    else this.conversations.push({ ...fresh, exchanges: [exchange] });
    const answer = new FakeAnswer(exchange);
    this.#answers.set(id, answer);
    return answer;
  }
}
