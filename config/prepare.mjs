// Installs and builds what a checkout lacks. Progress goes to stderr, to keep stdout for results.
import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
const toStderr = { cwd: root, stdio: ["ignore", 2, 2] };

const browserSources = ["addon", "assets", "protocol", "locales", "config/build"];

/** Each is built by the default export of `config/build/<name>.mjs`, in this order. */
export const targets = {
  node: ["bin", "server", "sandbox", "protocol", "config/build"],
  // Its declarations cover the server's entry point too.
  addon: ["server", ...browserSources],
  theme: ["theme", ...browserSources],
  console: ["console", ...browserSources],
  pages: ["sandbox/pages", ...browserSources],
};

const targetsOfCommand = {
  sandbox: ["pages", "console"],
  serve: ["console"],
  theme: ["theme"],
  setup: ["theme"],
  doctor: ["theme"],
};

const modifiedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

function newestIn(folder) {
  const files = readdirSync(join(root, folder), { recursive: true });
  return Math.max(modifiedAt(folder), ...files.map((file) => modifiedAt(join(folder, file))));
}

export function prepare(names) {
  if (modifiedAt("node_modules/.package-lock.json") < modifiedAt("package-lock.json")) {
    console.error("Installing packages…");
    execSync("npm ci --global=false --include=dev --loglevel=error", toStderr);
  }
  for (const name of names) {
    const stamp = `dist/stamps/${name}`;
    const newest = Math.max(modifiedAt("package-lock.json"), ...targets[name].map(newestIn));
    if (modifiedAt(stamp) > newest) continue;
    console.error(`Building ${name}…`);
    const script = `await (await import("./config/build/${name}.mjs")).default()`;
    execFileSync(process.execPath, ["--input-type=module", "--eval", script], toStderr);
    mkdirSync(join(root, "dist/stamps"), { recursive: true });
    writeFileSync(join(root, stamp), "");
  }
}

export function prepareFor(command) {
  prepare(["node", ...(targetsOfCommand[command] ?? [])]);
}
