import { transformAsync } from "@babel/core";
import { transform } from "esbuild";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { packagePath } from "../../server/package-root";
import { LOCALES } from "../../server/texts";

// The theme is compiled here as a forum compiles it, but with other tools. `tests/forum/theme`
// weighs what a real one serves, which is about 300 bytes more, against the full limit.
const LIMIT = 19_600;

const read = (path: string) => readFileSync(packagePath("dist", "theme", path), "utf8");

test("a page's scripts stay under 20 kB gzipped in every language", async () => {
  const compiled = await transformAsync(read("javascripts/discourse/api-initializers/docent.js"), {
    configFile: false,
    plugins: ["babel-plugin-ember-template-compilation"],
  });
  const { code } = await transform(compiled.code, { minify: true, format: "esm" });
  const textsOf = (locale: string) => {
    const { theme_metadata: _, ...texts } = parse(read(`locales/${locale}.yml`))[locale];
    return { [locale]: texts };
  };
  for (const locale of LOCALES) {
    // A page gets English too, to fall back on.
    const texts = JSON.stringify({ ...textsOf(locale), ...textsOf("en") });
    const weight = gzipSync(code).length + gzipSync(texts).length;
    expect(weight, locale).toBeLessThan(LIMIT);
  }
});
