import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { evalAnswersCommand } from "../../../server/cli/eval-answers";
import { UsageError } from "../../../server/failure";
import type { ChatBody, Script } from "../../support/model";

/** A folder for one test, and the command run in it with nothing but the given variables. */
export function openDesk() {
  const folder = mkdtempSync(join(tmpdir(), "docent-trial-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  function write(name: string, content: string | Uint8Array) {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  }
  const envFile = write("docent.env", "");

  async function trial(args: string[], variables: Record<string, string | undefined> = {}) {
    const before = process.env;
    process.env = { DOCENT_ENV_FILE: envFile, DOCENT_LOG_LEVEL: "silent", ...variables };
    let [stdout, error] = ["", ""];
    const spy = vi.spyOn(process.stdout, "write").mockImplementation((text) => !!(stdout += text));
    try {
      await evalAnswersCommand().parseAsync(args, { from: "user" });
    } catch (thrown) {
      if (!(thrown instanceof UsageError)) throw thrown;
      error = thrown.message;
    } finally {
      spy.mockRestore();
      process.env = before;
    }
    const report = args.includes("--json") && stdout ? JSON.parse(stdout) : undefined;
    const outcomes = report?.results.map(({ outcome }: { outcome: string }) => outcome);
    return { stdout, error, report, outcomes };
  }
  return { folder, write, trial };
}

/** A model that makes the call listed for words in the question, then repeats its result. */
export function calling(calls: Record<string, [string, object]>, otherwise = "See [1].") {
  return ({ messages }: ChatBody): string | Script => {
    const last = messages.at(-1)!;
    if (last.role === "tool") return `Result [1]: ${last.content.replace(/<[^>]*>/g, "")}`;
    const question = last.content.slice(last.content.lastIndexOf("Now answer this message"));
    const call = Object.entries(calls).find(([words]) => question.includes(words))?.[1];
    return call ? { toolCalls: [{ name: call[0], arguments: call[1] }] } : otherwise;
  };
}
