import * as fs from "node:fs";
import { dirname } from "node:path";

const OWNER_ONLY = 0o600;

export function readIfThere(file: string): string | undefined {
  return fs.existsSync(file) ? fs.readFileSync(file, "utf8") : undefined;
}

export function othersMayRead(file: string): boolean {
  const mode = fs.statSync(file, { throwIfNoEntry: false })?.mode ?? 0;
  return process.platform !== "win32" && (mode & 0o077) !== 0;
}

/** Replaces the file whole or not at all. It keeps its owner, and a link to it stays a link. */
export function writePrivately(file: string, text: string): void {
  const old = fs.statSync(file, { throwIfNoEntry: false });
  const target = old ? fs.realpathSync(file) : file;
  const draft = `${target}.draft`;
  fs.mkdirSync(dirname(target), { recursive: true, mode: 0o700 });
  fs.rmSync(draft, { force: true });
  fs.writeFileSync(draft, text, { mode: OWNER_ONLY, flag: "wx", flush: true });
  if (old && process.getuid?.() === 0) fs.chownSync(draft, old.uid, old.gid);
  fs.renameSync(draft, target);
}
