import Component from "@glimmer/component";
import type { Day } from "../../protocol/admin";
import { dayName, t } from "../texts";

export interface Series {
  title: string;
  /** The whole period in one figure. */
  summary: string;
  /** A day's values, which are stacked. */
  valuesOf: (day: Day) => number[];
  format: (value: number) => string;
  legend?: string[];
}

interface Column {
  x: number;
  label: string;
  bars: { y: number; height: number }[];
}

const HEIGHT = 100;
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** A bar for each day. */
export default class Chart extends Component<{ Args: { days: Day[]; series: Series } }> {
  get top(): number {
    return Math.max(...this.args.days.map((day) => sum(this.args.series.valuesOf(day))));
  }

  get columns(): Column[] {
    const { valuesOf, format } = this.args.series;
    const scale = HEIGHT / (this.top || 1);
    return this.args.days.map((day, x) => {
      const values = valuesOf(day);
      const bars = values.map((value, index) => ({
        y: HEIGHT - sum(values.slice(0, index + 1)) * scale,
        height: value * scale,
      }));
      return { x, bars, label: `${dayName(day.date)}: ${values.map(format).join(" / ")}` };
    });
  }

  get ends(): string[] {
    return [0, -1].map((index) => dayName(this.args.days.at(index)?.date ?? ""));
  }

  <template>
    <figure class="card chart">
      <figcaption>
        <span class="muted">{{@series.title}}</span>
        <strong class="chart__summary">{{@series.summary}}</strong>
      </figcaption>
      <div class="chart__scale">
        <span>{{if this.top (t "overview.peak" value=(@series.format this.top))}}</span>
        <span class="chart__legend">
          {{#each @series.legend as |name index|}}
            <span class="chart__key" data-series={{index}}>{{name}}</span>
          {{/each}}
        </span>
      </div>
      <svg
        class="chart__plot"
        viewBox="0 0 {{@days.length}} {{HEIGHT}}"
        preserveAspectRatio="none"
        role="img"
        aria-label="{{@series.title}}: {{@series.summary}}"
      >
        {{#each this.columns key="x" as |column|}}
          <g class="chart__day" transform="translate({{column.x}})">
            <title>{{column.label}}</title>
            <rect class="chart__slot" width="1" height={{HEIGHT}} />
            {{#each column.bars key="@index" as |bar index|}}
              <rect
                class="chart__bar"
                data-series={{index}}
                x="0.12"
                width="0.76"
                y={{bar.y}}
                height={{bar.height}}
              />
            {{/each}}
          </g>
        {{/each}}
      </svg>
      <div class="chart__scale">
        {{#each this.ends as |name|}}<span>{{name}}</span>{{/each}}
      </div>
    </figure>
  </template>
}
