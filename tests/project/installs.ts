import { execFile } from "node:child_process";
import { cp, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { packagePath } from "../../server/package-root";

// `npm test` passes on the checkout's own settings, which a user's shell does not have.
const { npm_config_ignore_scripts, npm_config_local_prefix, NODE_ENV, ...shell } = process.env;

const QUICKLY = ["--prefer-offline", "--no-audit", "--no-fund"];
const EMBER_APP_NEEDS = [
  ...["ember-source", "@glimmer/component", "ember-strict-application-resolver"],
  ...["vite", "@embroider/core", "@embroider/macros", "@embroider/vite", "@rollup/plugin-babel"],
  ...["@babel/core", "@babel/plugin-transform-typescript"],
  ...["babel-plugin-ember-template-compilation", "decorator-transforms"],
  ...["typescript", "@glint/ember-tsc", "@glint/template"],
];

/** Gives the output, which is in the error if the program fails. */
export async function run(program: string, args: string[], cwd: string, env: object = shell) {
  const { stdout } = await promisify(execFile)(program, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout.trim();
}

const manifestAt = async (...path: string[]) =>
  JSON.parse(await readFile(packagePath(...path, "package.json"), "utf8"));

/** As on a server. Returns the path of the command. */
export async function installPacked(folder: string) {
  const file = await run("npm", ["pack", "--silent", "--pack-destination", folder], packagePath());
  await run("npm", ["install", "--global", "--prefix", folder, `./${file}`, ...QUICKLY], folder);
  return join(folder, "bin/docent");
}

/** Into a new Ember app, from a repository of the sources as they are now. Returns the same. */
export async function installFromGit(folder: string) {
  const repository = join(folder, "docent.git");
  const git = (...args: string[]) =>
    run("git", [`--git-dir=${repository}`, "--work-tree=.", ...args], packagePath());
  await run("git", ["init", "--bare", repository], folder);
  await git("add", "--all");
  await git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-qm", "All");

  const app = join(folder, "app");
  await cp(packagePath("tests/project/ember-app"), app, { recursive: true });
  const dependencies = { "discourse-docent": `git+${pathToFileURL(repository)}` };
  for (const name of EMBER_APP_NEEDS) {
    dependencies[name] = (await manifestAt("node_modules", name)).version;
  }
  const { overrides } = await manifestAt();
  const manifest = { name: "fresh", exports: { "./*": "./app/*" }, dependencies, overrides };
  await writeFile(join(app, "package.json"), JSON.stringify(manifest));
  await run("npm", ["install", ...QUICKLY], app);
  return join(app, "node_modules/.bin/docent");
}
