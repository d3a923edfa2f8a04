import { resolve } from "node:path";
import { Command } from "commander";
import { UsageError } from "../failure";
import { backUp } from "../store/backup";
import { addressOf, connect, hasStore } from "../store/store";
import { loadEnvironment } from "./context";

async function backup(file: string): Promise<void> {
  const environment = loadEnvironment();
  if (!hasStore(environment)) {
    throw new UsageError(`There is nothing to back up in ${environment.DOCENT_DATA}.`);
  }
  // Not upgraded, so that a new version can back up an old one's data first.
  const store = connect(addressOf(environment));
  await backUp(store, resolve(file)).finally(() => store.db.destroy());
  console.log(`Wrote ${resolve(file)}.`);
}

export function backupCommand(): Command {
  return new Command("backup").argument("<file>").action(backup);
}
