import { Command } from "commander";

export function askCommand(): Command {
  return new Command("ask")
    .description("stream a cited answer, as a visitor would get it")
    .argument("<question...>")
    .option("--posts <file>", "answer from this corpus instead of a forum")
    .action(async (words: string[], { posts }: { posts?: string }) => {
      const { askInTerminal } = await import("./ask-in-terminal");
      await askInTerminal(words.join(" "), posts);
    });
}
