import { isDeepStrictEqual } from "node:util";
import type { SettingsChange } from "../../protocol/admin";
import { isPlain, type Plain, valueAt } from "../settings/names";
import { settingsSchema } from "../settings/schema";
import type { Settings } from "../settings/settings";
import type { Locale } from "../texts";
import { validated } from "./refusal";

/** `{ "a.b": 1 }` becomes `{ a: { b: 1 } }`. */
function nested(entries: [string, unknown][]): Plain {
  const tree: Plain = {};
  for (const [name, value] of entries) {
    const keys = name.split(".");
    const last = keys.pop() ?? "";
    keys.reduce((node, key) => (node[key] ??= {}) as Plain, tree)[last] = value;
  }
  return tree;
}

/** The merge patch that leaves `after` and nothing of `before`. */
function replacing(before: unknown, after: unknown): unknown {
  if (!isPlain(before) || !isPlain(after)) return after;
  const [old, fresh] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  const keys = [...old.keys(), ...fresh.keys()];
  return Object.fromEntries(
    keys.map((key) => [key, replacing(old.get(key), fresh.get(key) ?? null)]),
  );
}

/**
 * Replaces whole values, all or none. The names must be known to be settings. A value that equals
 * its default is not stored, so that it follows later defaults.
 */
export async function changeSettings(
  settings: Settings,
  { changes, expected }: SettingsChange,
  locale: Locale,
): Promise<void> {
  const entries = Object.entries(changes);
  const given = nested(entries.filter(([, value]) => value !== null));
  const checked = validated(settingsSchema, given, locale);
  const defaults = settingsSchema.parse({});
  await settings.reload();
  const patch = entries.map(([name]): [string, unknown] => {
    const value = valueAt(checked, name);
    const isDefault = isDeepStrictEqual(value, valueAt(defaults, name));
    return [name, isDefault ? null : replacing(valueAt(settings.current, name), value)];
  });
  await settings.update(nested(patch), expected);
}
