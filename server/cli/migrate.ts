import { Command } from "commander";
import { moveStore } from "../setup/move-store";
import { loadEnvironment } from "./context";

export function migrateCommand(): Command {
  return new Command("migrate").action(async () => {
    const { rows, oldFile } = await moveStore(loadEnvironment());
    console.log(`Moved ${rows} rows and the search index. The old database is ${oldFile};`);
    console.log("delete it once you are content, as members' deletions no longer reach it.");
  });
}
