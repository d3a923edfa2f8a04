import type { SettingField } from "../../protocol/admin";
import { namesIn } from "../templates";
import { textOr } from "../texts";

/** Each tier's settings, and the fallback model's, share the texts of the first. */
function keyOf(name: string): string {
  return name
    .replace(/^models\.(low|medium|high|fallback)\./, "models.")
    .replace(/^access\.(low|medium|high)\./, "access.tier.")
    .replaceAll(".", "_");
}

export const labelOf = (name: string): string => textOr(`fields.${keyOf(name)}.label`, name);
export const helpOf = (name: string): string => textOr(`fields.${keyOf(name)}.help`);

export function optionLabel(name: string, option: string | boolean): string {
  return textOr(`fields.${keyOf(name)}.${option}`, textOr(`options.${option}`, String(option)));
}

/** A value as its control holds it. */
export function toText({ kind }: SettingField, value: unknown): string {
  if (value === null) return "";
  if (kind === "json") return JSON.stringify(value, null, 2).replace(/^\{\}$/, "");
  if (Array.isArray(value)) return value.join(kind === "lines" ? "\n" : ", ");
  return String(value);
}

function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Null stands for the default. What cannot be read is sent as text, for the server to refuse. */
export function fromText({ kind, options }: SettingField, text: string): unknown {
  if (kind === "names") return namesIn(text);
  if (kind === "categories") return namesIn(text).map(Number);
  if (kind === "lines") return text.split("\n").flatMap((line) => line.trim() || []);
  if (!text.trim()) return null;
  if (kind === "choice") return options?.find((option) => String(option) === text);
  if (kind === "number") return Number.isFinite(Number(text)) ? Number(text) : text;
  return kind === "json" || kind === "switch" ? jsonOrText(text) : text;
}
