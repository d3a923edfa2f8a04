import Component from "@glimmer/component";
import Notice from "../../addon/components/notice.gts";
import type { Admin } from "../state/admin";
import type { Remote } from "../state/remote";
import { t } from "../texts";

interface Signature<Value> {
  Args: { admin: Admin; remote: Remote<Value> };
  Blocks: { default: [Value] };
}

/** Shows its block once the value is there, and until then why it is not. */
export default class Loaded<Value> extends Component<Signature<Value>> {
  /** Boxed, as an empty list is a value too. */
  get box(): { value: Value } | undefined {
    const { value } = this.args.remote;
    return value === undefined ? undefined : { value };
  }

  <template>
    <Notice
      @host={{@admin.host}}
      @failure={{@remote.failure}}
      @onRetry={{@remote.load}}
      role="alert"
    />
    {{#if this.box}}
      {{yield this.box.value}}
    {{else}}
      {{#unless @remote.failure}}
        <p class="muted loading" role="status">{{t "loading"}}</p>
      {{/unless}}
    {{/if}}
  </template>
}
