import { z } from "zod";
import type { SettingField } from "../../protocol/admin";
import { settingsSchema, type SettingValues } from "../settings/schema";
import { valueAt } from "../settings/names";

type Schema = z.core.JSONSchema.JSONSchema;
type Control = Pick<SettingField, "kind" | "options">;

/** These have pages of their own. */
const EDITED_ELSEWHERE = ["paused", "prompts", "draftPrompts", "texts", "replies.autoReply"];
const LONG_TEXT = 500;

function controlOf(name: string, schema: Schema): Control {
  if (schema.enum) return { kind: "choice", options: schema.enum.map(String) };
  switch (schema.type) {
    case "boolean":
      return "default" in schema ? { kind: "switch" } : { kind: "choice", options: [true, false] };
    case "integer":
    case "number":
      return { kind: "number" };
    case "string":
      return { kind: (schema.maxLength ?? 0) >= LONG_TEXT ? "text" : "line" };
    case "array": {
      const { type, maxLength } = schema.items as Schema;
      if (name.endsWith(".categories")) return { kind: "categories" };
      return { kind: type !== "string" ? "json" : maxLength ? "lines" : "names" };
    }
    default:
      return { kind: "json" };
  }
}

function controlsOf(schema: Schema, prefix = ""): (Control & { name: string })[] {
  return Object.entries(schema.properties ?? {}).flatMap(([key, property]) => {
    const [name, child] = [prefix + key, property as Schema];
    if (EDITED_ELSEWHERE.includes(name)) return [];
    return child.properties ? controlsOf(child, `${name}.`) : { name, ...controlOf(name, child) };
  });
}

let described: Omit<SettingField, "value">[] | undefined;

function describe(): Omit<SettingField, "value">[] {
  const defaults = settingsSchema.parse({});
  return controlsOf(z.toJSONSchema(settingsSchema, { io: "input" })).map((control) => ({
    ...control,
    default: valueAt(defaults, control.name) ?? null,
  }));
}

/** What the console's forms show, straight from the one schema. */
export function settingFields(values: SettingValues): SettingField[] {
  described ??= describe();
  return described.map((field) => ({ ...field, value: valueAt(values, field.name) ?? null }));
}
