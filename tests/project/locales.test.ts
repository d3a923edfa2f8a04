import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";

const areas = readdirSync("locales").flatMap((file) => /^(.+)\.en\.yml$/.exec(file)?.[1] ?? []);

/** Each key with its placeholders. Chinese and Japanese have no singular. */
function shapeOf(tree: object, path = ""): string[] {
  return Object.entries(tree).flatMap(([key, value]) => {
    if (key === "one") return [];
    if (typeof value === "object") return shapeOf(value, `${path}${key}.`);
    return `${path}${key} ${[...new Set(value.match(/%\{\w+\}/g))].sort()}`;
  });
}

const read = (area: string, locale: string) =>
  shapeOf(parse(readFileSync(`locales/${area}.${locale}.yml`, "utf8"))[locale]).sort();

test.each(areas.flatMap((area) => ["zh_CN", "ja"].map((locale) => [area, locale] as const)))(
  "%s has every text and placeholder in %s",
  (area, locale) => expect(read(area, locale)).toEqual(read(area, "en")),
);
