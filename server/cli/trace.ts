import { Command } from "commander";
import { UsageError } from "../failure";
import { withBase } from "./context";

export function traceCommand(): Command {
  return new Command("trace")
    .description("print an answer's prompt, sources, tool calls, timings and cost as JSON")
    .argument("[id]", "as in the log, such as post:501; the latest by default")
    .action((id?: string) =>
      withBase(async ({ store }) => {
        const { readRecord } = await import("../answers/journal");
        const record = await readRecord(store, id);
        if (!record)
          throw new UsageError(id ? `No answer has the id ${id}.` : "There is no answer yet.");
        console.log(JSON.stringify(record, null, 2));
      }),
    );
}
