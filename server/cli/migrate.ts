import { Command } from "commander";
import { loadEnvironment } from "./context";

export function migrateCommand(): Command {
  return new Command("migrate")
    .description("move the SQLite installation to the PostgreSQL at DATABASE_URL")
    .action(async () => {
      const { moveStore } = await import("../setup/move-store");
      const { rows, oldFile } = await moveStore(loadEnvironment());
      console.log(`Moved ${rows} rows and the search index. The old database is ${oldFile};`);
      console.log("delete it once you are content, as members' deletions no longer reach it.");
    });
}
