// Runs in Chromium. The benchmark adds streamdown to `renderers`, from a folder of its own.
import markdownIt from "markdown-it";
import { MarkdownView } from "../addon/deferred";
import { CHARACTERS_PER_TOKEN } from "./markdown-texts";

type Renderer = (root: HTMLElement) => (text: string, isStreaming: boolean) => void;

const NO_SOURCES = [] as const;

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

  /** Shows each token of the range in turn, with a forced layout. A trace can time the marks. */
  play(firstToken: number, lastToken: number): void {
    performance.mark("start");
    for (let token = firstToken; token <= lastToken; token++) {
      const text = answer.slice(0, token * CHARACTERS_PER_TOKEN);
      render?.(text, text.length < answer.length);
      root.getBoundingClientRect();
      performance.mark("update");
      performance.clearMarks();
    }
  },

  shownLength: (): number => root.textContent.length,
};

declare global {
  var markdownStage: typeof stage;
}
globalThis.markdownStage = stage;
