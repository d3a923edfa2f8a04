// Runs in Chromium. The benchmark adds streamdown to `renderers`, from a folder of its own.
import markdownIt from "markdown-it";
import { MarkdownView } from "../addon/deferred";
import { CHARACTERS_PER_TOKEN } from "./markdown-texts";

type Renderer = (root: HTMLElement) => (text: string, isStreaming: boolean) => void;

const NO_SOURCES = [] as const;
const FEWEST = 3;
/** A page that never yields leaves the browser no moment to sweep its heap. */
const TOKENS_PER_TASK = 40;

const renderers: Record<string, Renderer> = {
  docent(root) {
    root.className = "docent-markdown";
    const view = new MarkdownView(root, {
      forumUrl: "https://forum.example",
      translate: (key): string => key,
      highlight: (): Promise<void> => Promise.resolve(),
    });
    return (text, isStreaming) => view.update({ text, isStreaming, sources: NO_SOURCES });
  },
  whole(root) {
    const parser = markdownIt();
    return (text) => void (root.innerHTML = parser.render(text));
  },
};

let root = document.createElement("div");
let render: ReturnType<Renderer> | undefined;
let answer = "";

export const stage = {
  renderers,

  begin(name: string, text: string): void {
    root.remove();
    root = document.body.appendChild(document.createElement("div"));
    root.style.width = "400px";
    render = renderers[name]?.(root);
    answer = text;
  },

  /** Shows each token of the range in turn, or as many as fit the time, and gives their number. */
  async play(firstToken: number, lastToken: number, forMs = Infinity): Promise<number> {
    const deadline = performance.now() + forMs;
    let played = 0;
    while (firstToken + played <= lastToken && (played < FEWEST || performance.now() < deadline)) {
      if (played % TOKENS_PER_TASK === 0) {
        await new Promise((resolve) => setTimeout(resolve));
        performance.clearMarks();
        performance.mark("start");
      }
      stage.show(firstToken + played++);
      performance.mark("update");
    }
    return played;
  },

  /** The answer up to this token, with a forced layout. */
  show(token: number): void {
    const text = answer.slice(0, token * CHARACTERS_PER_TOKEN);
    render?.(text, text.length < answer.length);
    root.getBoundingClientRect();
  },

  shownLength: (): number => root.textContent.length,
};

declare global {
  var markdownStage: typeof stage;
}
globalThis.markdownStage = stage;
