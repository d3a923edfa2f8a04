import type { TOC } from "@ember/component/template-only";
import { fn } from "@ember/helper";
import type { Host } from "../host";
import type { Picture } from "../state/pictures";
import IconButton from "./icon-button.gts";

interface Signature {
  Args: { host: Host; pictures: Picture[] | undefined; onRemove?: (picture: Picture) => void };
}

const Pictures: TOC<Signature> = <template>
  {{#if @pictures.length}}
    <div class="docent-pictures">
      {{#each @pictures as |picture|}}
        <div class="docent-pictures__item">
          <img src={{picture.url}} alt={{picture.name}} />
          {{#if @onRemove}}
            <IconButton
              @host={{@host}}
              @icon="xmark"
              @labelKey="pictures.remove"
              @onClick={{fn @onRemove picture}}
            />
          {{/if}}
        </div>
      {{/each}}
    </div>
  {{/if}}
</template>;

export default Pictures;
