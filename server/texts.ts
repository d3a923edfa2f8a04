import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { packagePath } from "./package-root";

export const LOCALES = ["en", "zh_CN", "ja"] as const;
export type Locale = (typeof LOCALES)[number];

type Values = Record<string, string | number>;
export interface TextTree {
  [key: string]: string | TextTree;
}

/** Gives a text in one language. */
export type Texts = (key: string, values?: Values) => string;

/** What admins can reword: all that the server writes on the forum. Commands' phrases are not texts. */
const REWORDABLE = /^(server|tools|console\.category_prompt)\.(?!.*\.phrases$)/;

const trees = new Map<string, TextTree>();

/** The closest of our languages to a Discourse locale or a language tag. */
export function localeOf(name: string | undefined): Locale {
  const language = name?.toLowerCase().split(/[-_]/)[0];
  return LOCALES.find((locale) => locale.split("_")[0] === language) ?? "en";
}

export function fillPlaceholders(template: string, values: Values): string {
  return template.replace(/%\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** Each text of a tree, by its dotted key. */
export function entriesOf(tree: TextTree, prefix = ""): [key: string, text: string][] {
  return Object.entries(tree).flatMap(([name, node]): [string, string][] =>
    typeof node === "string" ? [[prefix + name, node]] : entriesOf(node, `${prefix}${name}.`),
  );
}

function textIn(tree: TextTree | undefined, path: string[]): string | undefined {
  const text = path.reduce<string | TextTree | undefined>(
    (node, part) => (typeof node === "object" ? node[part] : undefined),
    tree,
  );
  return typeof text === "string" ? text : undefined;
}

function bundled(locale: Locale, area: string): TextTree {
  const file = `${area}.${locale}.yml`;
  const tree =
    trees.get(file) ??
    (parse(readFileSync(packagePath("locales", file), "utf8")) as Record<Locale, TextTree>)[locale];
  trees.set(file, tree);
  return tree;
}

/** A key's first part names its file: `server.problems.busy` is in `locales/server.en.yml`. */
export function translate(locale: Locale, key: string, values: Values = {}): string {
  const [area = "", ...path] = key.split(".");
  const text = textIn(bundled(locale, area), path);
  if (text === undefined) throw new Error(`${area}.${locale}.yml has no text for ${key}`);
  return fillPlaceholders(text, values);
}

/** The bundled texts, with the admins' own wording in place of any of them. */
export function textsIn(locale: Locale, reworded?: TextTree): Texts {
  return (key, values = {}) =>
    fillPlaceholders(textIn(reworded, key.split(".")) ?? translate(locale, key), values);
}

/** The bundled wording of each text that can be reworded. */
export function rewordable(locale: Locale): Map<string, string> {
  const all = ["server", "tools", "console"].flatMap((area) =>
    entriesOf(bundled(locale, area), `${area}.`),
  );
  return new Map(all.filter(([key]) => REWORDABLE.test(key)));
}
