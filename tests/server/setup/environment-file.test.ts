import { lstatSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { readVariables, writeVariables } from "../../../server/setup/environment-file";

const folder = mkdtempSync(join(tmpdir(), "docent-env-"));
const file = join(folder, "docent.env");
afterAll(() => rmSync(folder, { recursive: true }));

test.each([
  ["", "A=new\n"],
  ["B=1", "B=1\nA=new\n"],
  ["# A=old\nAA=1\n", "# A=old\nAA=1\nA=new\n"],
  ['export A = "old"\nB=1\nA=older\n', "export A=new\nB=1\nA=new\n"],
  ["\uFEFFA=old\r\n\r\nB=1\r\n", "A=new\r\n\r\nB=1\r\n"],
])("%j changes only where it must", (before, after) => {
  writeFileSync(file, before);
  writeVariables(file, { A: "new" });
  expect(readFileSync(file, "utf8")).toBe(after);
});

test.each(["a b", "a#b", "$&", 'a"b', "a\\nb", "密钥"])("%j is read back as written", (value) => {
  writeFileSync(file, "A=old\n");
  writeVariables(file, { A: value });
  expect(readVariables(file)).toEqual({ A: value });
});

test("a value cannot add a line, and nothing is lost in refusing it", () => {
  writeFileSync(file, "A=old\n");
  expect(() => writeVariables(file, { A: "new", B: "x\nDOCENT_CONFIG=y" })).toThrow("line break");
  expect(readFileSync(file, "utf8")).toBe("A=old\n");
});

test("a link stays a link", () => {
  const link = join(folder, "link.env");
  writeFileSync(file, "A=old\nB=1\n");
  symlinkSync(file, link);
  writeVariables(link, { A: undefined });
  expect([lstatSync(link).isSymbolicLink(), readFileSync(file, "utf8")]).toEqual([true, "B=1\n"]);
});
