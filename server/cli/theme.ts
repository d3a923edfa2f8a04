import { Command, InvalidArgumentError } from "commander";
import { writeFile } from "node:fs/promises";
import { UsageError } from "../failure";
import { themeArchive } from "../setup/theme-archive";

function parseServerUrl(value: string): string {
  const url = URL.parse(value);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new InvalidArgumentError("Give a full address, such as https://docent.example.com.");
  }
  return (url.origin + url.pathname).replace(/\/$/, "");
}

function parseZipPath(value: string): string {
  if (value.endsWith(".zip")) return value;
  throw new InvalidArgumentError("Discourse needs the name to end in .zip.");
}

export function themeCommand(): Command {
  return new Command("theme")
    .description("write the theme component as a zip that Discourse installs")
    .requiredOption("--out <file>", "where to write the zip", parseZipPath)
    .option("--server <url>", "the Docent server's public address", parseServerUrl)
    .action(async ({ out, server }: { out: string; server?: string }) => {
      await writeFile(out, themeArchive({ serverUrl: server })).catch((error: unknown) => {
        throw new UsageError(`Cannot write ${out}: ${(error as Error).message}`);
      });
      console.log(`Wrote ${out}. Install it under Admin > Themes and components > Components.`);
      if (!server) console.log("Then put your Docent server's address in its server_url setting.");
    });
}
