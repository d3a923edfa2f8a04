import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import { isComposing } from "../composition";
import type { Host } from "../host";
import { receiveFiles } from "../modifiers/deferred";
import fitContent from "../modifiers/fit-content";
import focusOn from "../modifiers/focus-on";
import IconButton from "../parts/icon-button.gts";

export interface ComposerSignature {
  Element: HTMLDivElement;
  Args: {
    host: Host;
    value: string;
    /** A longer text is kept, but cannot be sent. Default: no limit. */
    maxLength?: number;
    /** An answer is being written: Stop takes Send's place, and the input stays editable. */
    isBusy?: boolean;
    /** The input takes focus whenever this changes to a truthy value. */
    focusCue?: unknown;
    onInput: (value: string) => void;
    /** Called only with a value that is neither blank nor too long. */
    onSend: () => unknown;
    onStop?: () => unknown;
    /** Lets the member paste, drop or pick pictures. */
    onFiles?: (files: File[]) => unknown;
    /** Shown under the input. */
    complaint?: string;
  };
}

export default class Composer extends Component<ComposerSignature> {
  @tracked triedBlank = false;

  get excess(): number {
    return Math.max(0, this.args.value.trim().length - (this.args.maxLength ?? Infinity));
  }

  get isReady(): boolean {
    return this.args.value.trim() !== "" && this.excess === 0;
  }

  get complaint(): string | undefined {
    const { host, maxLength = 0 } = this.args;
    if (this.excess > 0) {
      return host.translate("composer.too_long", { max: maxLength, excess: this.excess });
    }
    return this.triedBlank && !this.isReady
      ? host.translate("composer.empty")
      : this.args.complaint;
  }

  onInput = ({ target }: Event): void => {
    this.triedBlank = false;
    this.args.onInput((target as HTMLTextAreaElement).value);
  };

  onKeydown = (event: KeyboardEvent): void => {
    if (event.key !== "Enter" || event.shiftKey || isComposing(event)) return;
    // An on-screen keyboard has no Shift+Enter, so there Enter adds the line.
    const isTouchOnly = matchMedia("(hover: none) and (pointer: coarse)").matches;
    if (isTouchOnly && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (!this.args.isBusy) this.send();
  };

  onButton = (event?: MouseEvent): void => {
    // The second half of a double click on Send would land on Stop.
    if ((event?.detail ?? 0) > 1) return;
    if (this.args.isBusy) this.args.onStop?.();
    else this.send();
  };

  send(): void {
    this.triedBlank = !this.isReady;
    if (this.isReady) this.args.onSend();
  }

  <template>
    <div
      class="docent-composer {{if this.isReady 'is-ready'}}"
      ...attributes
      {{receiveFiles @host @onFiles}}
    >
      <div class="docent-composer__field">
        <textarea
          class="docent-composer__input"
          rows="1"
          dir="auto"
          value={{@value}}
          placeholder={{@host.translate "composer.placeholder"}}
          aria-label={{@host.translate "composer.label"}}
          aria-invalid={{if this.excess "true"}}
          {{on "input" this.onInput}}
          {{on "keydown" this.onKeydown}}
          {{fitContent @value}}
          {{focusOn @focusCue}}
        ></textarea>
        {{#if @onFiles}}
          <label
            class="docent-button --icon docent-composer__attach"
            title={{@host.translate "pictures.add"}}
          >
            <@host.Icon @name="far-image" />
            <input
              class="docent-visually-hidden"
              type="file"
              accept="image/*"
              multiple
              aria-label={{@host.translate "pictures.add"}}
            />
          </label>
        {{/if}}
        <IconButton
          class="--primary {{if @isBusy 'docent-composer__stop' 'docent-composer__send'}}"
          @host={{@host}}
          @icon={{if @isBusy "stop" "arrow-up"}}
          @labelKey={{if @isBusy "composer.stop" "composer.send"}}
          @onClick={{this.onButton}}
        />
      </div>
      {{#if this.complaint}}
        <p class="docent-composer__complaint" role="alert">{{this.complaint}}</p>
      {{/if}}
    </div>
  </template>
}
