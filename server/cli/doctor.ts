import { Command } from "commander";
import { ForumClient } from "../discourse/forum-client";
import { UsageError } from "../failure";
import { openBase } from "../services";
import { addressesOf } from "../setup/addresses";
import { runDoctor } from "../setup/doctor/doctor";
import type { Finding } from "../setup/doctor/finding";
import type { Installation } from "../setup/installation";
import { planSetup } from "../setup/setup";
import { printPlan } from "./admin-session";
import { loadEnvironment, openInstallation } from "./context";

interface Options {
  json?: boolean;
  adminUsername: string;
}

const LABELS = { ok: "ok", warning: "WARN", failed: "FAIL", skipped: "skip" };
const TITLE_WIDTH = 12;

function print({ status, title, message, fix }: Finding): void {
  const head = `${LABELS[status].padEnd(6)}${title.padEnd(TITLE_WIDTH)}`;
  console.log(head + message);
  if (fix) console.log(`${" ".repeat(head.length)}Fix: ${fix}`);
}

/** With an admin's key, the forum's own side can be compared too. */
async function printDrift(
  installation: Installation,
  key: string,
  username: string,
): Promise<void> {
  const addresses = addressesOf(installation.environment, {});
  const plan = await planSetup(installation, { key, username }, addresses);
  console.log(`\n\`docent setup\` would change${plan.changes.length > 0 ? ":" : " nothing."}`);
  printPlan(plan);
}

async function doctor({ json, adminUsername }: Options): Promise<void> {
  const installation = openInstallation();
  const environment = loadEnvironment();
  if (!environment.DISCOURSE_URL) {
    throw new UsageError("DISCOURSE_URL is not set. Run `docent setup` first.");
  }
  const forum = new ForumClient(environment.DISCOURSE_URL, environment);
  const base = await openBase({ ...environment, DOCENT_LOG_LEVEL: "silent" });
  const findings = await runDoctor({ ...base, forum }).finally(() => base.close());
  if (findings.some(({ status }) => status === "failed")) process.exitCode = 1;
  if (json) return console.log(JSON.stringify(findings, null, 2));
  findings.forEach(print);
  const key = installation.inherited["DISCOURSE_ADMIN_KEY"]?.trim();
  if (key) await printDrift(installation, key, adminUsername);
}

export function doctorCommand(): Command {
  return new Command("doctor")
    .option("--json", "print the findings as JSON")
    .option("--admin-username <name>", "whose key DISCOURSE_ADMIN_KEY is, if it is set", "system")
    .action(doctor);
}
