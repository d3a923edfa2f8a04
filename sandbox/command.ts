import { Command, InvalidArgumentError, Option } from "commander";
import type { SandboxOptions } from "./sandbox";

const DEFAULT_PORT = 4200;

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("A port is a number from 0 to 65535.");
}

async function run(options: SandboxOptions): Promise<void> {
  const { runInTerminal } = await import("./terminal");
  await runInTerminal(options);
}

export function sandboxCommand(): Command {
  return new Command("sandbox")
    .description("try Docent on a small stand-in forum")
    .option("--port <number>", "the port to serve on 127.0.0.1", parsePort, DEFAULT_PORT)
    .option("--posts <file>", "fill the forum from this corpus instead of Docent's manual")
    .addOption(
      new Option(
        "--forum <url>",
        "answer from a public Discourse, which needs no change",
      ).conflicts("posts"),
    )
    .action(run);
}
