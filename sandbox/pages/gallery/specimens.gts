import Component from "@glimmer/component";
import { modifier } from "ember-modifier";
import Answer from "../../../addon/components/answer.gts";
import AskAboutPost from "../../../addon/components/ask-about-post.gts";
import CategoryPrompt from "../../../addon/components/category-prompt.gts";
import Launcher from "../../../addon/components/launcher.gts";
import LiveAnswer from "../../../addon/components/live-answer.gts";
import Panel from "../../../addon/components/panel.gts";
import Preferences from "../../../addon/components/preferences.gts";
import ServerTexts from "../../../addon/components/server-texts.gts";
import TypingIndicator from "../../../addon/components/typing-indicator.gts";
import { categoryScenes, textsScene } from "./admin-scenes";
import { RICH_ANSWER, SHORT_ANSWER, SOURCES } from "./examples";
import { liveScene, panelScenes, scene } from "./scenes";
import Specimen from "./specimen.gts";

const ACTIVITIES = [
  { kind: "thinking" },
  { kind: "searching", detail: "colours" },
  { kind: "reading", detail: "Changing the colours" },
  { kind: "tool", detail: "calculator" },
  { kind: "reconnecting" },
] as const;

/** Presses the button with this label, as soon as it is drawn. */
const press = modifier((stage: HTMLElement, [label]: [string | undefined]) => {
  const observer = new MutationObserver(() => {
    const button = [...stage.querySelectorAll("button")].find((it) => it.textContent === label);
    if (button) observer.disconnect();
    button?.click();
  });
  observer.observe(stage, { childList: true, subtree: true });
  return () => observer.disconnect();
});

export default class Specimens extends Component {
  panels = panelScenes();
  categories = categoryScenes();
  texts = textsScene();
  member = scene("member").docent;
  opened = scene("open", { act: ({ panel }) => panel.open() }).docent;
  drafts = [
    liveScene("thinking", "", false),
    liveScene("writing", SHORT_ANSWER, false),
    liveScene("whisper", SHORT_ANSWER, true),
  ];

  <template>
    <div class="gallery__grid">
      <Specimen @component="Answer" @state="StreamedMarkdown, Sources" class="--tall">
        <Answer @host={{this.member.host}} @text={{RICH_ANSWER}} @sources={{SOURCES}} />
      </Specimen>
      <Specimen @component="Launcher" @state="icon, avatar, open" class="--row">
        <Launcher @docent={{this.member}} />
        <Launcher @docent={{this.member}} @icon="" />
        <Launcher @docent={{this.opened}} />
      </Specimen>
      <Specimen @component="TypingIndicator">
        {{#each ACTIVITIES as |activity|}}
          <TypingIndicator @host={{this.member.host}} @activity={{activity}} />
        {{/each}}
      </Specimen>
      <Specimen @component="Preferences, AskAboutPost">
        <Preferences @docent={{this.member}} />
        <AskAboutPost @docent={{this.member}} @topicId={{1}} @postNumber={{1}} />
      </Specimen>
      {{#each this.drafts as |draft|}}
        <Specimen @component="LiveAnswer" @state={{draft.name}}>
          <LiveAnswer
            @docent={{draft.docent}}
            @topicId={{1}}
            @lastPostNumber={{1}}
            @expected={{true}}
          />
        </Specimen>
      {{/each}}
      {{#each this.panels as |panel|}}
        <Specimen @component="Panel" @state={{panel.name}} class="--panel">
          <Panel @docent={{panel.docent}} @isEmbedded={{true}} />
        </Specimen>
      {{/each}}
      {{#each this.categories as |editor|}}
        <Specimen @component="CategoryPrompt" @state={{editor.name}}>
          {{! A form keeps each editor's radio buttons to itself. }}
          <form {{press editor.press}}>
            <CategoryPrompt @docent={{editor.docent}} @categoryId={{1}} />
          </form>
        </Specimen>
      {{/each}}
      <Specimen @component="ServerTexts" @state={{this.texts.name}}>
        <ServerTexts @docent={{this.texts.docent}} />
      </Specimen>
    </div>
  </template>
}
