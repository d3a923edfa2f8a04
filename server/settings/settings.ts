import { isDeepStrictEqual } from "node:util";
import type { ZodError } from "zod";
import { UsageError } from "../failure";
import type { Store } from "../store/store";
import { transaction } from "../store/transaction";
import { type Locale, type Texts, textsIn } from "../texts";
import { isPlain, type Plain, valueAt } from "./names";
import { type SettingChanges, settingsSchema, type SettingValues } from "./schema";

export class InvalidSettings extends UsageError {
  constructor(readonly faults: { field: string; reason: string }[]) {
    super(faults.map(({ field, reason }) => `${field}: ${reason}`).join("\n"));
  }

  static from({ issues }: ZodError): InvalidSettings {
    return new InvalidSettings(
      issues.map(({ path, message }) => ({ field: path.join(".") || "settings", reason: message })),
    );
  }
}

/** Someone else has changed these settings since the writer last saw them. */
export class SettingsConflict extends Error {
  constructor(readonly fields: string[]) {
    super(`Changed meanwhile: ${fields.join(", ")}`);
  }
}

/** JSON merge patch: objects merge, and null returns a value to its default. */
function patched(base: unknown, patch: unknown): unknown {
  if (!isPlain(patch)) return patch;
  const merged = new Map(Object.entries(isPlain(base) ? base : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) merged.delete(key);
    else if (value !== undefined) merged.set(key, patched(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

function parse(overrides: unknown): SettingValues {
  const result = settingsSchema.safeParse(overrides);
  if (result.success) return result.data;
  throw InvalidSettings.from(result.error);
}

/** The settings in force. Only overrides are stored, so that improved defaults reach everyone. */
export class Settings {
  current: SettingValues = parse({});
  #revision = 0;
  readonly #listeners = new Set<() => void>();

  private constructor(private readonly store: Store) {}

  static async open(store: Store): Promise<Settings> {
    const settings = new Settings(store);
    await settings.reload();
    return settings;
  }

  /** What the server writes, as the admins have worded it. By default in the language of its posts. */
  textsIn(locale: Locale = this.current.locale): Texts {
    return textsIn(locale, this.current.texts[locale]);
  }

  onChange(listener: () => void): void {
    this.#listeners.add(listener);
  }

  /** Picks up a change that another process made. */
  async reload(): Promise<void> {
    const row = await this.store.db.selectFrom("settings").selectAll().executeTakeFirst();
    if (!row || row.revision === this.#revision) return;
    this.current = parse(JSON.parse(row.overrides));
    this.#revision = row.revision;
    for (const listener of this.#listeners) listener();
  }

  /**
   * Applies all of the changes or none. `expected` gives, by dotted name, the values that the writer
   * last saw, with null for none.
   */
  async update(changes: SettingChanges | Plain, expected: Plain = {}): Promise<void> {
    await transaction(this.store, "settings", async (db) => {
      const row = await db.selectFrom("settings").selectAll().executeTakeFirst();
      const stored: unknown = JSON.parse(row?.overrides ?? "{}");
      const before = parse(stored);
      const stale = Object.keys(expected).filter(
        (name) => !isDeepStrictEqual(valueAt(before, name) ?? null, expected[name] ?? null),
      );
      if (stale.length > 0) throw new SettingsConflict(stale);
      const overrides = patched(stored, changes);
      parse(overrides);
      const values = { overrides: JSON.stringify(overrides), revision: (row?.revision ?? 0) + 1 };
      await db
        .insertInto("settings")
        .values({ id: 1, ...values })
        .onConflict((conflict) => conflict.column("id").doUpdateSet(values))
        .execute();
    });
    await this.reload();
  }
}
