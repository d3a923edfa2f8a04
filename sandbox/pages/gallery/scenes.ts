import type { Docent, Host } from "../../../addon/index";
import type { FakeAnswer } from "../../../addon/test-support/fake-answer";
import { fakeDocent } from "../../../addon/test-support/fake-docent";
import { FakeServer } from "../../../addon/test-support/fake-server";
import type { Exchange } from "../../../protocol/conversation";
import type { Session } from "../../../protocol/session";
import {
  PICTURE,
  QUESTION,
  QUOTA_SPENT,
  RICH_ANSWER,
  SHORT_ANSWER,
  SOURCES,
  STREAM_CUT,
  UNCITED,
} from "./examples";

/** A real Docent, brought into one state by a fake server. It still works from there. */
export interface Scene {
  name: string;
  docent: Docent;
}

interface Script {
  session?: Partial<Session>;
  host?: Partial<Host>;
  act?: (docent: Docent, server: FakeServer) => unknown;
}

function streamExample(answer: FakeAnswer): void {
  const pieces = RICH_ANSWER.match(/.{1,6}/gs) ?? [];
  answer.draw(SOURCES);
  const timer = setInterval(() => {
    const piece = answer.exchange.status === "streaming" && pieces.shift();
    if (piece) return answer.write(piece);
    clearInterval(timer);
    if (answer.exchange.status === "streaming") answer.finish();
  }, 40);
}

export function scene(name: string, { session, host, act }: Script = {}): Scene {
  const starters = [QUESTION, "Who can read my conversations?"];
  const server = new FakeServer({ starters, canHandOver: true, ...session });
  server.onQuestion = streamExample;
  const docent = fakeDocent(server, host);
  void docent.start().then(() => act?.(docent, server));
  return { name, docent };
}

const showing = (exchange: Partial<Exchange>): Script => ({
  act: ({ panel }, server) =>
    panel.switchTo(server.addConversation([{ question: QUESTION, ...exchange }])),
});

const answering = (begin: (answer: FakeAnswer) => void): Script => ({
  act({ panel }, server): void {
    server.onQuestion = (answer): void => {
      server.onQuestion = streamExample;
      begin(answer);
    };
    void panel.ask(QUESTION);
  },
});

export const panelScenes = (): Scene[] => [
  scene("empty"),
  scene(
    "searching",
    answering((answer) => answer.show({ kind: "searching", detail: "colours" })),
  ),
  scene(
    "streaming",
    answering((answer) => answer.write("Set **three prop")),
  ),
  scene("cited", showing({ answer: SHORT_ANSWER, sources: SOURCES })),
  scene("uncited", showing({ answer: "Set three properties.", sources: UNCITED })),
  scene("stopped", showing({ answer: "Set three", status: "stopped" })),
  scene("failed", showing({ answer: "Set three", status: "failed", problem: STREAM_CUT })),
  scene("refused", {
    session: { quota: { unit: "questions", limit: 50, left: 0, resetsAt: QUOTA_SPENT.retryAt } },
    act({ panel }, server): void {
      server.nextProblem = QUOTA_SPENT;
      void panel.ask(QUESTION);
    },
  }),
  scene("too long", {
    session: { maxQuestionLength: 20 },
    act: ({ panel }) => panel.write(QUESTION),
  }),
  scene("about a post", { act: ({ panel }) => (panel.post = { topicId: 1, postNumber: 3 }) }),
  scene("pictures", {
    session: { canSeePictures: true },
    act: ({ panel }) => panel.pictures.giveBack([PICTURE]),
  }),
  scene("history", {
    act({ panel }, server): void {
      for (const { title } of SOURCES)
        server.addConversation([{ question: title, answer: SHORT_ANSWER }]);
      panel.showsHistory = true;
    },
  }),
  scene("stepped aside", { act: ({ panel }) => panel.setAside(true) }),
  scene("no history", { act: ({ panel }) => (panel.showsHistory = true) }),
  scene("no model", {
    session: { provider: null, greeting: "**Welcome!** Search with a question." },
  }),
  scene("no access", { session: { access: false } }),
  scene("signed out", { host: { memberId: null } }),
  scene("offline", { host: { fetch: () => Promise.reject(new TypeError("Failed to fetch")) } }),
];

export function liveScene(name: string, answer: string, whisper: boolean): Scene {
  const server = new FakeServer();
  const fetch: Host["fetch"] = async (address, options) => {
    const response = await server.fetch(address, options);
    server.live?.send({ type: "draft", answer, sources: SOURCES, whisper });
    return response;
  };
  return { name, docent: fakeDocent(server, { fetch }) };
}
