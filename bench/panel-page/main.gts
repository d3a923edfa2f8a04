// Runs in Chromium: the quick chat, with the server in memory. `?messages=` gives it a conversation.
import { renderComponent } from "@ember/renderer";
import QuickChat from "../../addon/components/quick-chat.gts";
import { rememberTab } from "../../addon/state/memory";
import { fakeDocent, memoryStorage } from "../../addon/test-support/fake-docent";
import { FakeServer } from "../../addon/test-support/fake-server";
import { QUESTION, SOURCES } from "../../sandbox/pages/gallery/examples";
import { CHARACTERS_PER_TOKEN, sampleAnswers } from "../markdown-texts";

const ANSWER_TOKENS = 300;
const answer = `See [1] and [2].\n\n${sampleAnswers(ANSWER_TOKENS)["mixed"]}`;
const length = Number(new URLSearchParams(location.search).get("messages")) / 2;

const server = new FakeServer({ starters: [QUESTION], canHandOver: true });
const storage = memoryStorage();
if (length > 0) {
  const exchanges = Array.from({ length }, () => ({
    question: QUESTION,
    answer,
    sources: SOURCES,
  }));
  const conversationId = server.addConversation(exchanges);
  rememberTab({ ...fakeDocent(server).host, storage }, { conversationId });
}
// Writing the conversation as JSON is a server's work, so it is done before any timing.
const stored = new Blob([JSON.stringify(server.conversations[0] ?? {})]);
const docent = fakeDocent(server, {
  storage,
  fetch: async (address, options) =>
    (address as URL).pathname.includes("/conversations/")
      ? new Response(stored)
      : server.fetch(address, options),
});
renderComponent(
  <template><QuickChat @docent={{docent}} /></template>,
  { into: document.body, owner: {} },
);

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
const find = (name: string): HTMLElement | null => document.querySelector(`.docent-${name}`);

/** Marks each frame, for a trace to time, until the step says that it is done. */
async function eachFrame(step: () => boolean): Promise<void> {
  await nextFrame();
  performance.mark("start");
  for (let isDone = false; !isDone; performance.mark("update")) {
    isDone = step();
    await nextFrame();
  }
}

export const stage = {
  /** Ms from the click until the panel has been painted with its text. */
  async open(): Promise<number> {
    const startedAt = performance.now();
    performance.mark("start");
    find("launcher")?.click();
    const text = length > 0 ? "exchange:last-child .docent-markdown > p" : "welcome";
    do await nextFrame();
    while (!find(text));
    await new Promise((painted) => setTimeout(painted));
    performance.mark("update");
    return performance.now() - startedAt;
  },

  close: docent.close,

  /** To the first message for a negative speed, else to the last. */
  scroll: (pixelsPerFrame: number): Promise<void> =>
    eachFrame(() => {
      const viewport = find("transcript__viewport") as HTMLElement;
      const before = viewport.scrollTop;
      viewport.scrollTop += pixelsPerFrame;
      return viewport.scrollTop === before && !find("transcript__earlier");
    }),

  /** A token a frame. */
  async stream(): Promise<void> {
    await new Promise((taken) => {
      server.onQuestion = taken;
      void docent.open({ question: QUESTION, send: true });
    });
    let at = 0;
    await eachFrame(() => {
      server.answer.write(answer.slice(at, (at += CHARACTERS_PER_TOKEN)));
      return at >= answer.length;
    });
    server.answer.finish();
  },
};

declare global {
  var panelStage: typeof stage;
}
globalThis.panelStage = stage;
