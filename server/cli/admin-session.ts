import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { Command } from "commander";
import { UsageError } from "../failure";
import type { AdminKey } from "../setup/admin-api";
import type { Plan } from "../setup/plan";

export interface AdminOptions {
  adminUsername: string;
  yes?: boolean;
  dryRun?: boolean;
}

/** A command that shows a plan and needs an admin's key. The key is no option, as others can see those. */
export function adminCommand(name: string): Command {
  return new Command(name)
    .option("--admin-username <name>", "the admin whose key it is", "system")
    .option("-y, --yes", "make the changes without asking")
    .option("--dry-run", "show the changes and stop")
    .addHelpText("after", "\nThe admin key is asked for, or read from DISCOURSE_ADMIN_KEY.");
}

async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const silence = new Writable({ write: (_chunk, _encoding, done) => done() });
  const output = hidden ? silence : process.stderr;
  const reader = createInterface({ input: process.stdin, output, terminal: true });
  if (hidden) process.stderr.write(question);
  const left = new Promise<undefined>((resolve) => reader.once("close", () => resolve(undefined)));
  const answer = await Promise.race([reader.question(hidden ? "" : question), left]);
  reader.close();
  if (hidden || answer === undefined) process.stderr.write("\n");
  if (answer === undefined) throw new UsageError("Nothing was changed.");
  return answer.trim();
}

export async function confirm(question: string): Promise<boolean> {
  return /^y(es)?$/i.test(await ask(`${question} [y/N] `));
}

export async function adminKeyOf(forumUrl: string, options: AdminOptions): Promise<AdminKey> {
  let key = process.env["DISCOURSE_ADMIN_KEY"]?.trim();
  if (!key && process.stdin.isTTY) {
    console.error(`Make a global key for all users at ${forumUrl}/admin/api/keys. It is not kept.`);
    key = await ask("Admin key (hidden): ", { hidden: true });
  }
  if (!key) throw new UsageError("An admin key is needed. Type it in, or set DISCOURSE_ADMIN_KEY.");
  if (!/^[\x21-\x7e]+$/.test(key)) throw new UsageError("That is not an API key. Copy it again.");
  return { key, username: options.adminUsername };
}

export function printPlan({ changes, notes }: Plan): void {
  for (const { says } of changes) console.log(`  - ${says}`);
  if (notes.length > 0) console.log("\nNote:");
  for (const note of notes) console.log(`  ! ${note}`);
}

/** Shows the plan and, if the admin agrees, carries it out. False if there is still work to do. */
export async function carryOut(plan: Plan, { yes, dryRun }: AdminOptions): Promise<boolean> {
  const { changes } = plan;
  console.log(changes.length > 0 ? "The plan:" : "Nothing needs to change.");
  printPlan(plan);
  if (dryRun) return false;
  if (changes.length === 0) return true;
  if (!yes && !process.stdin.isTTY)
    throw new UsageError("\nNothing was changed. Add --yes to go on.");
  console.log();
  if (!yes && !(await confirm("Go ahead?"))) throw new UsageError("Nothing was changed.");
  console.log("Working. If the forum's limit on calls is reached, this waits up to a minute.");
  let done = 0;
  try {
    await plan.apply((remark) => {
      done += 1;
      if (remark) console.log(remark);
    });
  } catch (error) {
    console.error(`Stopped at: ${changes[done]?.says}\nRun the command again to go on from there.`);
    throw error;
  }
  console.log(`Done: ${done} ${done === 1 ? "change" : "changes"}.`);
  return true;
}
