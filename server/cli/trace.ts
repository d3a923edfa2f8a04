import { Command } from "commander";
import { readRecord } from "../answers/journal";
import { UsageError } from "../failure";
import { loadInstallation } from "./context";

async function trace(id?: string): Promise<void> {
  const record = await loadInstallation().withStore((store) => readRecord(store, id));
  if (!record) throw new UsageError(id ? `No answer has the id ${id}.` : "There is no answer yet.");
  console.log(JSON.stringify(record, null, 2));
}

export function traceCommand(): Command {
  return new Command("trace")
    .argument("[id]", "as in the log, such as post:501; the latest by default")
    .action(trace);
}
