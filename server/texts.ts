import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { packagePath } from "./package-root";

export const LOCALES = ["en", "zh_CN", "ja"] as const;
export type Locale = (typeof LOCALES)[number];

type Values = Record<string, string | number>;
interface Tree {
  [key: string]: string | Tree;
}

const trees = new Map<string, Tree>();

/** The closest of our languages to a Discourse locale or a language tag. */
export function localeOf(name: string | undefined): Locale {
  const language = name?.toLowerCase().split(/[-_]/)[0];
  return LOCALES.find((locale) => locale.split("_")[0] === language) ?? "en";
}

export function fillPlaceholders(template: string, values: Values): string {
  return template.replace(/%\{(\w+)\}/g, (whole, name: string) => String(values[name] ?? whole));
}

/** A key's first part names its file: `server.problems.busy` is in `locales/server.en.yml`. */
export function translate(locale: Locale, key: string, values: Values = {}): string {
  const [area, ...path] = key.split(".");
  const file = `${area}.${locale}.yml`;
  const tree =
    trees.get(file) ?? (parse(readFileSync(packagePath("locales", file), "utf8")) as Tree);
  trees.set(file, tree);
  const text = [locale, ...path].reduce<string | Tree | undefined>(
    (node, part) => (typeof node === "object" ? node[part] : undefined),
    tree,
  );
  if (typeof text !== "string") throw new Error(`${file} has no text for ${key}`);
  return fillPlaceholders(text, values);
}
