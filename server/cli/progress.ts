import { Presets, SingleBar } from "cli-progress";

export interface Step {
  /** What is being done, such as "Reading posts". A new label starts a new bar. */
  label: string;
  /** The share that is done, from 0 to 1. */
  done: number;
  /** Shown after the bar, such as "1,200 posts". */
  detail?: string;
}

export interface ProgressBar {
  update(step: Step): void;
  stop(): void;
}

const TOTAL = 1000;

/** A bar on stderr. Where that is not a terminal, it prints a line every few seconds instead. */
export function progressBar(): ProgressBar {
  let current: { label: string; bar: SingleBar } | undefined;
  const stop = (): void => {
    current?.bar.stop();
    current = undefined;
  };
  const update = ({ label, done, detail = "" }: Step): void => {
    const value = Math.floor(done * TOTAL);
    if (current?.label === label) return current.bar.update(value, { detail });
    stop();
    const format = "{label} {bar} {percentage}% {detail}";
    const options = { format, barsize: 24, noTTYOutput: true, notTTYSchedule: 5000 };
    // Left to itself, the bar turns off line wrapping, and an interrupt would leave it off.
    current = { label, bar: new SingleBar({ ...options, linewrap: true }, Presets.shades_classic) };
    current.bar.start(TOTAL, value, { label, detail });
  };
  return { update, stop };
}
