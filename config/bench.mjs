import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";
import { prepare, root, targets } from "./prepare.mjs";

const text = { type: "string" };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    corpus: text,
    embeddings: text,
    forum: text,
    bot: text,
    docent: text,
    port: text,
    answers: text,
    streams: text,
  },
});
for (const name of ["corpus", "embeddings"])
  values[name] &&= resolve(process.env.INIT_CWD ?? ".", values[name]);

if ((values.bot && !values.forum) || (values.docent && !values.bot)) {
  console.error("--bot needs --forum, and --docent needs --bot.");
  process.exit(2);
}

prepare(Object.keys(targets));
const { globSync } = await import("tinyglobby");
const { bundleForNode } = await import("./build/node.mjs");
const all = Object.fromEntries(
  globSync("bench/*.bench.ts").map((file) => [basename(file, ".bench.ts"), file]),
);
const unknown = positionals.find((name) => !(name in all));
if (unknown) {
  console.error(
    `There is no benchmark named ${unknown}. There are: ${Object.keys(all).join(", ")}.`,
  );
  process.exit(2);
}
await bundleForNode(all, "dist/bench");

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}`);
// Each has a process of its own, so that none is measured with another's memory.
for (const name of positionals.length > 0 ? positionals : Object.keys(all)) {
  console.log(`\n${name}`);
  const script = `const { default: run } = await import("./dist/bench/${name}.mjs");
    console.table(await run(${JSON.stringify(values)}));
    process.exit();`;
  execFileSync(process.execPath, ["--expose-gc", "--input-type=module", "--eval", script], {
    cwd: root,
    stdio: "inherit",
  });
}
