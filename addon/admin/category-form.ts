import type { CategoryEditor } from "./category-editor";
import { button, notice, part, say } from "./controls";
import { element } from "../element";
import { faultOf, isConflict } from "./faults";

/** Some of the form, and how to bring it up to date. */
export interface Piece {
  nodes: Node[];
  update(): void;
}

const MODES = ["off", "sourced", "always", "whisper"] as const;

function modes(editor: CategoryEditor): Piece {
  const { texts, canWhisper } = editor.page;
  const hint = element("small");
  const group = element("div", { role: "radiogroup", ariaLabel: texts.intro });
  const radios = MODES.map((mode) => {
    const onchange = (): void => editor.edit({ mode });
    const radio = element("input", { type: "radio", name: "docent-mode", value: mode, onchange });
    group.append(element("label", { className: part("mode") }, radio, texts[mode]));
    return radio;
  });
  group.append(hint);
  return {
    nodes: [group],
    update() {
      const { mode } = editor.value;
      for (const radio of radios) radio.checked = radio.value === mode;
      say(hint, mode === "whisper" && !canWhisper ? texts.whisper_needs : "");
    },
  };
}

function field(editor: CategoryEditor, name: "prompt" | "persona", placeholder = ""): Piece {
  const { texts } = editor.page;
  const oninput = (): void => editor.edit({ [name]: input.value });
  const input = element("textarea", { name: `docent-${name}`, dir: "auto", placeholder, oninput });
  const fault = element("strong", { role: "alert" });
  const words = [element("b", {}, texts[name]), element("small", {}, texts[`${name}_help`])];
  return {
    nodes: [element("label", { className: `${part("field")} --${name}` }, ...words, input, fault)],
    update() {
      if (input.value !== editor.value[name]) input.value = editor.value[name];
      say(fault, faultOf(editor.failure ?? editor.preview?.failure, name));
    },
  };
}

function trial(editor: CategoryEditor, slot: HTMLElement): Piece {
  const { texts, topics } = editor.page;
  const options = topics.map(({ id, title }) => new Option(title, String(id)));
  const select = element("select", {}, ...options);
  const label = element(
    "label",
    { className: part("field") },
    element("b", {}, texts.topic),
    select,
  );
  const toggle = button("", () =>
    editor.preview?.isStreaming ? editor.stopPreview() : editor.startPreview(Number(select.value)),
  );
  const row = element("div", { className: part("row") }, label, toggle);
  const problem = notice();
  return {
    nodes:
      topics.length > 0
        ? [row, element("small", {}, texts.preview_help), slot, problem]
        : [element("small", {}, texts.no_topics)],
    update() {
      const { isStreaming = false, text, failure } = editor.preview ?? {};
      say(toggle, isStreaming ? texts.stop : texts.preview);
      say(problem, failure?.message);
      Object.assign(slot, { hidden: !isStreaming && !text, ariaBusy: String(isStreaming) });
    },
  };
}

function actions(editor: CategoryEditor): Piece {
  const { texts } = editor.page;
  const problem = notice();
  const theirText = element("p");
  const theirs = element(
    "div",
    { className: part("theirs") },
    element("b", {}, texts.theirs),
    theirText,
  );
  const save = button(texts.save, () => editor.save(), "--primary");
  const discard = button(texts.discard, () => editor.discard());
  const status = element("small", { role: "status" });
  const row = element("div", { className: `${part("row")} --actions` }, save, discard, status);
  return {
    nodes: [problem, theirs, row],
    update() {
      const { isUnsaved, isSaved, failure, page } = editor;
      const { mode, prompt, persona } = page.saved;
      say(problem, failure?.message);
      say(theirText, [texts[mode], prompt, persona].filter(Boolean).join("\n\n"));
      say(status, isUnsaved ? texts.unsaved : isSaved ? texts.saved : "");
      theirs.hidden = !isConflict(failure);
      discard.hidden = !isUnsaved;
    },
  };
}

/** It has no `form` element, so that it can sit inside the forum's own. `slot` shows the preview. */
export function categoryForm(editor: CategoryEditor, slot: HTMLElement): Piece {
  const { texts, defaultPrompt } = editor.page;
  const pieces = [
    modes(editor),
    field(editor, "prompt", defaultPrompt),
    field(editor, "persona"),
    trial(editor, slot),
    actions(editor),
  ];
  return {
    nodes: [element("h3", {}, texts.title), ...pieces.flatMap(({ nodes }) => nodes)],
    update: () => pieces.forEach((piece) => piece.update()),
  };
}
