import { spawnSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { prepare, root, targets } from "./prepare.mjs";

const live = process.argv[2] === "live";
const filters = process.argv.slice(live ? 3 : 2);
if (live && !(process.env.DISCOURSE_URL && process.env.DISCOURSE_ADMIN_KEY)) {
  console.error("Set DISCOURSE_URL and DISCOURSE_ADMIN_KEY; see docs/development.md.");
  process.exit(2);
}

prepare(Object.keys(targets));

const report = join(root, "tmp/test-report.json");
rmSync(report, { force: true });
const { status } = spawnSync(
  process.execPath,
  [
    join(root, "node_modules/vitest/vitest.mjs"),
    ...["run", "--config", "config/vitest.config.mjs", "--reporter=default", "--reporter=json"],
    `--outputFile.json=${report}`,
    ...filters,
  ],
  { cwd: root, stdio: "inherit", env: { ...process.env, DOCENT_TEST_FORUM: live ? "live" : "" } },
);
const { numPassedTests, numFailedTests, numPendingTests } = JSON.parse(
  readFileSync(report, "utf8"),
);
console.log(`${numPassedTests} passed, ${numFailedTests} failed, ${numPendingTests} skipped`);
process.exit(status ?? 1);
