import { Command, InvalidArgumentError } from "commander";
import { openServices } from "../services";
import { loadEnvironment } from "./context";
import { progressBar } from "./progress";

function parseRate(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError("It must be a number above zero.");
}

async function index({ all, rate }: { all?: boolean; rate?: number }): Promise<void> {
  const services = await openServices(loadEnvironment({ DOCENT_LOG_LEVEL: "warn" }));
  const { knowledge } = services;
  const bar = progressBar();
  try {
    await knowledge.catchUp({ all, postsPerMinute: rate, onProgress: (step) => bar.update(step) });
    bar.stop();
    const { detail, embedding } = await knowledge.progress();
    console.log(
      `Indexed ${detail}, ${embedding ? `embedded by ${embedding.model}` : "for keyword search only"}.`,
    );
  } finally {
    bar.stop();
    await services.close();
  }
}

export function indexCommand(): Command {
  return new Command("index")
    .option("--all", "read every post again; unchanged text is not embedded again")
    .option("--rate <posts>", "read at most this many posts a minute", parseRate)
    .action(index);
}
