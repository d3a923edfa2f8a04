import { readFileSync } from "node:fs";
import { Command } from "commander";
import { ForumError } from "../discourse/forum-client";
import { Failure, isDiskFull, UsageError } from "../failure";
import { packagePath } from "../package-root";
import { askCommand } from "./ask";
import { backupCommand } from "./backup";
import { doctorCommand } from "./doctor";
import { documentsCommand } from "./documents";
import { evalCommand } from "./eval";
import { importCommand } from "./import";
import { indexCommand } from "./index";
import { migrateCommand } from "./migrate";
import { serveCommand } from "./serve";
import { settingsCommand } from "./settings";
import { setupCommand } from "./setup";
import { themeCommand } from "./theme";
import { traceCommand } from "./trace";
import { uninstallCommand } from "./uninstall";

export async function runProgram(moreCommands: Command[]): Promise<void> {
  const manifest = readFileSync(packagePath("package.json"), "utf8");
  const { version, description } = JSON.parse(manifest) as { version: string; description: string };
  const program = new Command("docent").description(description).version(version);
  const commands = [
    setupCommand(),
    serveCommand(),
    doctorCommand(),
    askCommand(),
    settingsCommand(),
    traceCommand(),
    indexCommand(),
    documentsCommand(),
    evalCommand(),
    themeCommand(),
    backupCommand(),
    migrateCommand(),
    importCommand(),
    uninstallCommand(),
  ];
  for (const command of [...commands, ...moreCommands]) program.addCommand(command);

  // A reader such as `head` may leave before the output ends.
  process.stdout.on("error", () => process.exit());
  try {
    await program.parseAsync();
  } catch (error) {
    const isExpected =
      [UsageError, Failure, ForumError].some((kind) => error instanceof kind) || isDiskFull(error);
    console.error(isExpected ? (error as Error).message : error);
    process.exit(1);
  }
}
