import type { TOC } from "@ember/component/template-only";
import type { Quota } from "../../protocol/session";
import { formatTime } from "../format-time";
import type { Host } from "../host";

interface Signature {
  Args: { host: Host; quota: Quota | undefined };
}

const isLow = ({ left, limit }: Quota): boolean => left <= Math.max(3, limit / 10);

function describe({ unit, left, resetsAt }: Quota, { locale, translate }: Host): string {
  return translate(`quota.${unit}`, {
    left: left.toLocaleString(),
    time: formatTime(resetsAt, locale),
  });
}

const QuotaLine: TOC<Signature> = <template>
  {{#if @quota}}
    <p class="docent-panel__quota {{if (isLow @quota) 'is-low'}}">{{describe @quota @host}}</p>
  {{/if}}
</template>;

export default QuotaLine;
