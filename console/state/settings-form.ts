import { tracked } from "@glimmer/tracking";
import { faultOf, isConflict } from "../../addon/admin/faults";
import { ActionState } from "../../addon/state/action";
import type { SettingField, SettingsChange } from "../../protocol/admin";
import type { Admin } from "./admin";
import { Remote } from "./remote";
import { fromText, toText } from "./setting-text";

/** The settings, with the admin's unsaved changes on top. */
export class SettingsForm {
  /** What is in the controls that were touched, by name. */
  @tracked edits: Record<string, string> = {};
  /** The changed fields that someone else has saved meanwhile. */
  @tracked contested: string[] = [];
  @tracked isSaved = false;

  readonly fields: Remote<SettingField[]>;
  readonly saving = new ActionState();
  readonly #admin: Admin;

  constructor(admin: Admin) {
    this.#admin = admin;
    this.fields = new Remote(admin, "settings");
  }

  get changed(): SettingField[] {
    return (this.fields.value ?? []).filter(
      (field) => this.textOf(field) !== toText(field, field.value),
    );
  }

  get isUnsaved(): boolean {
    return this.changed.length > 0;
  }

  textOf = (field: SettingField): string => this.edits[field.name] ?? toText(field, field.value);

  faultOf = ({ name }: SettingField): string => faultOf(this.saving.failure, name);

  needsAttention = (field: SettingField): boolean =>
    this.faultOf(field) !== "" || this.contested.includes(field.name);

  edit = ({ name }: SettingField, text: string): void => {
    this.edits = { ...this.edits, [name]: text };
    this.isSaved = false;
  };

  discard = (): void => {
    [this.edits, this.contested] = [{}, []];
    this.saving.dismiss();
  };

  async save(): Promise<void> {
    const { changed, edits } = this;
    const body: SettingsChange = { changes: {}, expected: {} };
    for (const field of changed) {
      body.changes[field.name] = fromText(field, this.textOf(field));
      body.expected[field.name] = field.value;
    }
    this.contested = [];
    this.isSaved = await this.saving.run(this.#admin.host, async () => {
      this.fields.value = await this.#admin.ask("PUT", "settings", body);
      if (this.edits === edits) this.edits = {};
    });
    if (!isConflict(this.saving.failure)) return;
    // A control that was changed back must not now undo the other admin's value.
    this.edits = Object.fromEntries(this.changed.map((field) => [field.name, this.textOf(field)]));
    await this.fields.load();
    this.contested = this.changed
      .filter(({ name, value }) => JSON.stringify(value) !== JSON.stringify(body.expected[name]))
      .map(({ name }) => name);
  }
}
