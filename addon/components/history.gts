import { fn } from "@ember/helper";
import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";
import type { Docent } from "../docent";
import { formatTime } from "../format-time";
import focusOn from "../modifiers/focus-on";
import Confirm from "../parts/confirm.gts";
import IconButton from "../parts/icon-button.gts";
import { HistoryState } from "../state/history";
import Notice from "./notice.gts";

export interface HistorySignature {
  Element: HTMLDivElement;
  Args: { docent: Docent };
}

const same = (one: unknown, other: unknown): boolean => one === other;

/** The member's earlier conversations, to reopen or delete. */
export default class History extends Component<HistorySignature> {
  @tracked confirmingId: string | undefined;
  /** Where focus goes when a confirmation leaves the page. */
  @tracked keptId: string | undefined;
  @tracked deletions = 0;

  history = new HistoryState(this.args.docent.api);

  reopen = (id: string): Promise<void> => {
    const { docent } = this.args;
    if (docent.panel.conversation.id !== id) docent.panel.switchTo(id);
    return docent.open();
  };

  confirm = (id: string): void => {
    this.keptId = undefined;
    this.confirmingId = id;
  };

  keep = (): void => {
    this.keptId = this.confirmingId;
    this.confirmingId = undefined;
  };

  delete = async (id: string): Promise<void> => {
    const { panel } = this.args.docent;
    if (!(await this.history.delete(id))) return this.keep();
    if (panel.conversation.id === id) panel.switchTo();
    this.deletions++;
  };

  <template>
    {{#let @docent.host as |host|}}
      <div class="docent-history" ...attributes>
        <h3 class="docent-history__heading" tabindex="-1" {{focusOn this.deletions}}>
          {{host.translate "history.title"}}
        </h3>
        <Notice @host={{host}} @failure={{this.history.failure}} role="alert" />
        <ul class="docent-history__list">
          {{#each this.history.conversations as |conversation|}}
            <li class="docent-history__item">
              {{#if (same conversation.id this.confirmingId)}}
                <Confirm
                  @host={{host}}
                  @question={{host.translate "history.question" title=conversation.title}}
                  @confirmLabel={{host.translate "history.delete"}}
                  @isDangerous={{true}}
                  @onConfirm={{fn this.delete conversation.id}}
                  @onCancel={{this.keep}}
                />
              {{else}}
                <button
                  type="button"
                  class="docent-history__open"
                  aria-current={{if (same conversation.id @docent.panel.conversation.id) "true"}}
                  {{on "click" (fn this.reopen conversation.id)}}
                  {{focusOn (same conversation.id this.keptId)}}
                >
                  <span class="docent-history__title" dir="auto">{{conversation.title}}</span>
                  <time class="docent-history__time" datetime={{conversation.updatedAt}}>
                    {{formatTime conversation.updatedAt host.locale}}
                  </time>
                </button>
                <IconButton
                  class="docent-history__delete"
                  aria-label={{host.translate "history.delete_one" title=conversation.title}}
                  @host={{host}}
                  @icon="far-trash-can"
                  @labelKey="history.delete"
                  @onClick={{fn this.confirm conversation.id}}
                />
              {{/if}}
            </li>
          {{/each}}
        </ul>
        {{#if this.history.hasMore}}
          <button
            type="button"
            class="docent-button --quiet docent-history__more"
            {{on "click" this.history.loadMore}}
          >{{host.translate (if this.history.isLoading "panel.loading" "history.more")}}</button>
        {{else}}{{#unless this.history.conversations.length}}
            <p class="docent-history__empty">{{host.translate "history.empty"}}</p>
          {{/unless}}{{/if}}
      </div>
    {{/let}}
  </template>
}
