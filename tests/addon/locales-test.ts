import { module, test } from "qunit";
import { createHost } from "../../addon/index";

const files = import.meta.glob("../../locales/client.*.yml", { eager: true, import: "default" });
const sources = import.meta.glob("../../addon/**/*.{ts,gts}", {
  eager: true,
  import: "default",
  query: "?raw",
});

function placeholdersByKey(texts, prefix = "") {
  return Object.entries(texts).flatMap(([key, text]) =>
    typeof text === "string"
      ? [[prefix + key, (text.match(/%\{\w+\}/g) ?? []).sort()]]
      : placeholdersByKey(text, `${prefix}${key}.`),
  );
}

const textsOf = (locale) =>
  Object.fromEntries(placeholdersByKey(files[`../../locales/client.${locale}.yml`][locale]));

module("Languages", () => {
  test.each(
    "the same texts and placeholders as English are in",
    ["zh_CN", "ja"],
    (assert, locale) => {
      assert.deepEqual(textsOf(locale), textsOf("en"));
    },
  );

  test("every key that the addon names has a text", (assert) => {
    const known = Object.keys(textsOf("en"));
    const groups = [...new Set(known.map((key) => key.split(".")[0]))].join("|");
    const named = Object.values(sources)
      .join()
      .match(new RegExp(`(?<=")(${groups})\\.\\w+(?=")`, "g"));
    assert.true(named.length > 40);
    assert.deepEqual(
      named.filter((key) => !known.includes(key)),
      [],
    );
  });

  test("another language falls back to English", (assert) => {
    assert.strictEqual(createHost({ locale: "ja" }).translate("panel.close"), "閉じる");
    assert.strictEqual(
      createHost({ locale: "de" }).translate("launcher.label", { name: "$&" }),
      "Ask $&",
    );
  });
});
