import type { SettingField } from "../../protocol/admin";
import { textOr } from "../texts";

export interface SettingGroup {
  name: string;
  title: string;
  /** Overrides that most sites leave empty start folded. */
  isFolded: boolean;
  fields: SettingField[];
}

export function sectionOf({ name }: SettingField): string {
  const [first = "", second] = name.split(".");
  return !second || first === "panel" ? "general" : first;
}

const parentOf = ({ name }: SettingField): string => name.split(".").slice(0, -1).join("_");

/** A section's fields, by the object of the schema that holds them. */
export function groupsOf(all: SettingField[], section: string): SettingGroup[] {
  const shown = all.filter((field) => sectionOf(field) === section);
  return [...new Set(shown.map(parentOf))].map((name) => {
    const fields = shown.filter((field) => parentOf(field) === name);
    const isFolded = fields.every((field) => field.default === null);
    return { name, title: textOr(`groups.${name}`), isFolded, fields };
  });
}
