export interface Change {
  /** What it will do, as one sentence without secrets. */
  says: string;
  /** May give a sentence about something that it had to leave undone. */
  apply(): Promise<string | void> | void;
}

/** What a command would do. Making one changes nothing. */
export class Plan {
  readonly changes: Change[] = [];
  /** What the admin should know before agreeing. */
  readonly notes: string[] = [];

  add(says: string, apply: Change["apply"]): void {
    this.changes.push({ says, apply });
  }

  note(text: string): void {
    this.notes.push(text);
  }

  async apply(onDone: (remark?: string) => void = () => undefined): Promise<void> {
    for (const change of this.changes) onDone((await change.apply()) ?? undefined);
  }
}
