import type { Translate } from "../host";

export interface Texts {
  [key: string]: string | Texts;
}

function lookUp(file: Texts | undefined, path: string[]): string | undefined {
  let found: string | Texts | undefined = file;
  for (const name of path) found = typeof found === "object" ? found[name] : undefined;
  return typeof found === "string" ? found : undefined;
}

/** Translates from locale files in Discourse's format, falling back to English. */
export function translator(locale: string, files: Record<string, Texts>): Translate {
  return (key, values = {}) => {
    const path = key.split(".");
    const text = lookUp(files[locale], [locale, ...path]) ?? lookUp(files["en"], ["en", ...path]);
    return text?.replace(/%\{(\w+)\}/g, (_, name: string) => String(values[name])) ?? `[${key}]`;
  };
}
