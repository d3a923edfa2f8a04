import { type Tier, TIERS } from "../../access/tiers";
import type { SettingValues } from "../../settings/schema";
import type { OldSettings } from "./old-plugin";

/** One of Docent's settings, by its dotted name, and the value that it is to get. */
export interface Row {
  from: string;
  to: string;
  value: unknown;
}

/** What the mappings read, and what they have decided so far. */
export class Move {
  readonly rows: Row[] = [];
  readonly notes: string[] = [];

  constructor(
    readonly old: OldSettings,
    readonly current: SettingValues,
    readonly groupNames: Map<number, string>,
  ) {}

  /** Only these had any effect. */
  get tiersInUse(): Tier[] {
    return TIERS.toReversed().filter((tier) => this.old.peek(`${tier}_trust_groups`) !== "");
  }

  set(from: string, to: string, value: unknown): void {
    this.rows.push({ from: `chatbot_${from}`, to, value });
  }

  /** What nobody changed there gets Docent's default here. */
  setIfChanged(from: string, to: string, convert: (text: string) => unknown): void {
    if (this.old.isChanged(from)) this.set(from, to, convert(this.old.text(from)));
  }
}
