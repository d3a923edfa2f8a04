import type { TOC } from "@ember/component/template-only";
import { concat } from "@ember/helper";
import type { AnswerDetail, TraceStep } from "../../protocol/admin";
import { duration, t, textOr } from "../texts";

const lengthOf = ({ start, end = start }: TraceStep): number => end - start;

/** Even the quickest step gets a visible mark. */
function barOf(step: TraceStep, totalMs: number): { x: number; width: number } {
  const scale = 99 / (totalMs || 1);
  return { x: step.start * scale, width: Math.max(1, lengthOf(step) * scale) };
}

/** What an answer did and when, and what the model was given. */
const Trace: TOC<{ Args: { answer: AnswerDetail } }> = <template>
  <section class="card stack trace">
    <h2>{{t "trace.title"}}</h2>
    <ol class="rows">
      {{#each @answer.steps as |step|}}
        <li class="trace__step {{if step.failed 'is-failed'}}">
          <span>
            <b>{{textOr (concat "trace." step.kind) step.kind}}</b>
            {{step.name}}
            {{#if step.failed}}<span class="badge --failed">{{t "statuses.failed"}}</span>{{/if}}
          </span>
          {{#let (barOf step @answer.totalMs) as |bar|}}
            <svg
              class="trace__bar"
              viewBox="0 0 100 1"
              preserveAspectRatio="none"
              aria-hidden="true"
            >
              <rect x={{bar.x}} width={{bar.width}} height="1" />
            </svg>
          {{/let}}
          <span class="muted trace__time">{{duration (lengthOf step)}}</span>
          {{#if step.input}}<p class="trace__text" dir="auto">{{step.input}}</p>{{/if}}
          {{#if step.output}}<p class="trace__text" dir="auto">→ {{step.output}}</p>{{/if}}
        </li>
      {{/each}}
    </ol>
    {{#if @answer.prompt}}
      <details>
        <summary>{{t "trace.prompt"}}</summary>
        {{#each @answer.prompt as |message|}}
          <p class="quote" dir="auto"><b>{{message.role}}</b><br />{{message.text}}</p>
        {{/each}}
      </details>
    {{/if}}
  </section>
</template>;

export default Trace;
