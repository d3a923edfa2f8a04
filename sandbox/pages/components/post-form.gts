import { on } from "@ember/modifier";
import Component from "@glimmer/component";
import { tracked } from "@glimmer/tracking";

export type Fields = Record<string, FormDataEntryValue>;

interface Signature {
  Element: HTMLFormElement;
  Args: { label: string; send: (fields: Fields) => Promise<void> };
  Blocks: { default: [] };
}

/** Clears itself once sent. After a refusal it keeps the text and shows the forum's reason. */
export default class PostForm extends Component<Signature> {
  @tracked problem?: string;
  @tracked sending = false;

  submit = async (event: SubmitEvent): Promise<void> => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    this.sending = true;
    try {
      await this.args.send(Object.fromEntries(new FormData(form)));
      this.problem = undefined;
      form.reset();
    } catch (error) {
      this.problem = error instanceof Error ? error.message : String(error);
    }
    this.sending = false;
  };

  <template>
    <form class="post-form" ...attributes {{on "submit" this.submit}}>
      {{yield}}
      <button type="submit" class="button --primary" disabled={{this.sending}}>{{@label}}</button>
      {{#if this.problem}}<p class="problem" role="alert">{{this.problem}}</p>{{/if}}
    </form>
  </template>
}
