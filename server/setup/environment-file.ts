import { parseEnv } from "node:util";
import { UsageError } from "../failure";
import { readIfThere, writePrivately } from "./private-file";

export type Variables = Record<string, string | undefined>;

const textOf = (file: string): string => readIfThere(file)?.replace(/^\uFEFF/, "") ?? "";

export function readVariables(file: string): Variables {
  return parseEnv(textOf(file));
}

/** Node, systemd and shells all read this form alike. */
function lineOf(name: string, value: string): string {
  if (/['\r\n]/.test(value)) throw new UsageError(`${name} cannot hold a quote or a line break.`);
  return /^[\w@%+=:,./-]*$/.test(value) ? `${name}=${value}` : `${name}='${value}'`;
}

/** Sets each variable where it stands or at the end, and removes the undefined. The rest stays. */
export function writeVariables(file: string, changes: Variables): void {
  let text = textOf(file);
  const newline = text.includes("\r\n") ? "\r\n" : "\n";
  if (text !== "" && !text.endsWith("\n")) text += newline;
  for (const [name, value] of Object.entries(changes)) {
    const existing = new RegExp(`^([ \\t]*(?:export[ \\t]+)?)${name}[ \\t]*=.*\\r?\\n`, "gm");
    const line = value === undefined ? "" : lineOf(name, value) + newline;
    text = existing.test(text)
      ? text.replace(existing, (_, prefix: string) => line && prefix + line)
      : text + line;
  }
  writePrivately(file, text);
}
