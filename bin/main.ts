import { sandboxCommand } from "../sandbox/command";
import { runProgram } from "../server/cli/program";

await runProgram([sandboxCommand()]);
