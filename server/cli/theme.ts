import { writeFile } from "node:fs/promises";
import { Command, InvalidArgumentError } from "commander";
import { UsageError } from "../failure";
import { tidyAddress } from "../setup/addresses";
import { themeArchive } from "../setup/theme-archive";

function parseZipPath(value: string): string {
  if (value.endsWith(".zip")) return value;
  throw new InvalidArgumentError("Discourse needs the name to end in .zip.");
}

export function themeCommand(): Command {
  return new Command("theme")
    .requiredOption("--out <file>", "where to write the zip", parseZipPath)
    .option("--server <url>", "the Docent server's public address")
    .action(async ({ out, server }: { out: string; server?: string }) => {
      const serverUrl = server === undefined ? undefined : tidyAddress("--server", server);
      await writeFile(out, themeArchive({ serverUrl })).catch((error: unknown) => {
        throw new UsageError(`Cannot write ${out}: ${(error as Error).message}`);
      });
      console.log(`Wrote ${out}. Install it under Admin > Themes and components > Components.`);
      if (!server) console.log("Then put your Docent server's address in its server_url setting.");
    });
}
