import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { postgresPrograms, startPostgres } from "../tests/support/postgres.mjs";
import { prepare, root, targets } from "./prepare.mjs";

const live = process.argv[2] === "live";
const filters = process.argv.slice(live ? 3 : 2);
if (live && !(process.env.DISCOURSE_URL && process.env.DISCOURSE_ADMIN_KEY)) {
  console.error("Set DISCOURSE_URL and DISCOURSE_ADMIN_KEY; see docs/development.md.");
  process.exit(2);
}

prepare(Object.keys(targets));

const programs = process.env.DOCENT_TEST_DATABASE_URL ? undefined : postgresPrograms();
const postgres = programs && (await startPostgres(programs));
if (postgres) process.env.DOCENT_TEST_DATABASE_URL = postgres.url;

const report = join(root, "tmp/test-report.json");
rmSync(report, { force: true });
const vitest = spawn(
  process.execPath,
  [
    join(root, "node_modules/vitest/vitest.mjs"),
    ...["run", "--config", "config/vitest.config.mjs", "--reporter=default", "--reporter=json"],
    `--outputFile.json=${report}`,
    ...filters,
  ],
  { cwd: root, stdio: "inherit", env: { ...process.env, DOCENT_TEST_FORUM: live ? "live" : "" } },
);
const [status] = await once(vitest, "exit");
await postgres?.stop();
const { numPassedTests, numFailedTests, numPendingTests } = JSON.parse(
  readFileSync(report, "utf8"),
);
console.log(`${numPassedTests} passed, ${numFailedTests} failed, ${numPendingTests} skipped`);
if (!process.env.DOCENT_TEST_DATABASE_URL) {
  console.log("PostgreSQL was not tested; see docs/development.md.");
}
process.exit(status ?? 1);
