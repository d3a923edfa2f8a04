import type { TOC } from "@ember/component/template-only";
import { on } from "@ember/modifier";
import type { CategoryPromptPage } from "../../protocol/admin";
import Answer from "../components/answer.gts";
import Notice from "../components/notice.gts";
import type { Host } from "../host";
import type { CategoryEditor } from "./category-editor";

interface Signature {
  Args: { host: Host; editor: CategoryEditor; page: CategoryPromptPage };
}

const PromptPreview: TOC<Signature> = <template>
  {{#let @page.texts @editor.preview as |texts preview|}}
    {{#if @page.topics}}
      <div class="docent-category-prompt__row">
        <label class="docent-category-prompt__field">
          <b>{{texts.topic}}</b>
          <select {{on "change" @editor.chooseTopic}}>
            {{#each @page.topics key="id" as |topic|}}
              <option value={{topic.id}}>{{topic.title}}</option>
            {{/each}}
          </select>
        </label>
        <button type="button" class="docent-button" {{on "click" @editor.togglePreview}}>
          {{if preview.isStreaming texts.stop texts.preview}}
        </button>
      </div>
    {{/if}}
    <small>{{if @page.topics texts.preview_help texts.no_topics}}</small>
    {{#if preview}}
      <div class="docent-category-prompt__preview" aria-busy="{{preview.isStreaming}}">
        <Answer
          @host={{@host}}
          @text={{if preview.isSilent texts.silent preview.answer}}
          @sources={{preview.sources}}
          @activity={{preview.activity}}
          @isStreaming={{preview.isStreaming}}
        />
        <Notice @host={{@host}} @failure={{preview.failure}} role="alert" />
      </div>
    {{/if}}
  {{/let}}
</template>;

export default PromptPreview;
