import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import "./gallery.scss";
import Specimens from "./specimens.gts";

const LOOKS = ["forum", "paper", "midnight"];

/** Every component in every state, for theme developers. Captions are names from the code. */
export default class Gallery extends Component {
  @tracked look = "forum";

  choose = (look: string): void => {
    this.look = look;
  };

  isChosen = (look: string): string => String(look === this.look);

  <template>
    <div class="gallery --{{this.look}}">
      <div class="gallery__looks">
        {{#each LOOKS as |look|}}
          <button
            type="button"
            class="docent-button"
            aria-pressed={{this.isChosen look}}
            {{on "click" (fn this.choose look)}}
          ><code>.--{{look}}</code></button>
        {{/each}}
      </div>
      <Specimens />
    </div>
  </template>
}
