import { Command } from "commander";
import { MANIFEST } from "../package-root";

const COMMANDS: Record<string, [description: string, load: () => Promise<Command>]> = {
  setup: [
    "install Docent on a forum, or bring it up to date",
    async () => (await import("./setup")).setupCommand(),
  ],
  serve: ["run the server", async () => (await import("./serve")).serveCommand()],
  doctor: [
    "try every link for real, and name the fix for what fails",
    async () => (await import("./doctor")).doctorCommand(),
  ],
  ask: [
    "stream a cited answer, as a visitor would get it",
    async () => (await import("./ask")).askCommand(),
  ],
  settings: [
    "show or change the settings",
    async () => (await import("./settings")).settingsCommand(),
  ],
  trace: [
    "print an answer's prompt, sources, tool calls, timings and cost as JSON",
    async () => (await import("./trace")).traceCommand(),
  ],
  index: [
    "read and embed the posts that the index lacks; it resumes if interrupted",
    async () => (await import("./index")).indexCommand(),
  ],
  documents: [
    "search files and sites beside the forum",
    async () => (await import("./documents")).documentsCommand(),
  ],
  eval: ["measure quality on labelled data", async () => (await import("./eval")).evalCommand()],
  theme: [
    "write the theme component as a zip that Discourse installs",
    async () => (await import("./theme")).themeCommand(),
  ],
  backup: [
    "copy the database to a new file; the server may keep running",
    async () => (await import("./backup")).backupCommand(),
  ],
  migrate: [
    "move the SQLite installation to the PostgreSQL at DATABASE_URL",
    async () => (await import("./migrate")).migrateCommand(),
  ],
  import: [
    "take over the settings and prompts of discourse-chatbot",
    async () => (await import("./import")).importCommand(),
  ],
  uninstall: [
    "undo the setup, keeping the posts and data",
    async () => (await import("./uninstall")).uninstallCommand(),
  ],
};

async function fail(error: unknown): Promise<never> {
  const { Failure, isDiskFull, UsageError } = await import("../failure");
  const { ForumError } = await import("../discourse/forum-client");
  const isExpected =
    [UsageError, Failure, ForumError].some((kind) => error instanceof kind) || isDiskFull(error);
  console.error(isExpected ? (error as Error).message : error);
  process.exit(1);
}

export async function runProgram(moreCommands: Command[]): Promise<void> {
  const { version, description } = MANIFEST;
  const program = new Command("docent").description(description).version(version);
  // Only the command that is named is loaded. The others are there for the list in the help.
  const named = process.argv.slice(2).find((word) => word !== "help" && word !== "--");
  for (const [name, [description, load]] of Object.entries(COMMANDS)) {
    const command = name === named ? await load() : new Command(name);
    program.addCommand(command.description(description));
  }
  for (const command of moreCommands) program.addCommand(command);
  // A reader such as `head` may leave before the output ends.
  process.stdout.on("error", () => process.exit());
  await program.parseAsync().catch(fail);
}
