import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../../../server/package-root";
import { createKey } from "../../support/forum";
import { openSandbox } from "./sandbox";

async function openTerminal() {
  const sandbox = await openSandbox();
  const { forum, host } = sandbox;
  const adminKey = await createKey(forum);
  const docent = (args: string[], key = adminKey) =>
    new Promise<{ status: unknown; output: string }>((resolve) => {
      const options = { cwd: host.folder, env: { DISCOURSE_ADMIN_KEY: key } };
      execFile(
        process.execPath,
        [packagePath("dist/node/main.mjs"), ...args],
        options,
        (error, out, err) => resolve({ status: error?.code ?? 0, output: out + err }),
      );
    });
  const setup = ["setup", "--forum", forum.url, "--url", host.url, "--bot-username", "guide"];
  return { ...sandbox, adminKey, docent, setup };
}

test("setup changes nothing without a key, with a wrong one, or without agreement", async () => {
  const { docent, setup, host, state, forum } = await openTerminal();
  const membersKey = await createKey(forum, { username: "alice" });
  const asMember = [...setup, "--yes", "--admin-username", "alice"];
  const results = await Promise.all([
    docent([...setup, "--yes"], ""),
    docent([...setup, "--yes"], "wrong"),
    docent(asMember, membersKey),
    docent(setup),
    docent([...setup, "--yes", "--dry-run"]),
  ]);
  expect(results).toEqual([
    { status: 1, output: expect.stringContaining("DISCOURSE_ADMIN_KEY") },
    { status: 1, output: expect.stringContaining("does not take that key") },
    { status: 1, output: expect.stringContaining("an admin named alice") },
    { status: 1, output: expect.stringContaining("Add --yes") },
    { status: 0, output: expect.stringContaining("Create the account @guide") },
  ]);
  expect([readdirSync(host.folder), state.userNamed("guide")]).toEqual([[], undefined]);
});

test("setup, doctor and uninstall print no secret, and the doctor's status tells", async () => {
  const { docent, setup, host, adminKey } = await openTerminal();
  const installed = await docent([...setup, "--yes"]);
  expect(installed).toEqual({ status: 0, output: expect.stringContaining("privacy policy") });
  const secrets = readFileSync(host.file, "utf8").match(/[0-9a-f]{64}/g) ?? [];
  expect(secrets).toHaveLength(4);

  const down = await docent(["doctor"], "");
  expect(down).toEqual({ status: 1, output: expect.stringMatching(/FAIL +Server.*\n +Fix: /) });
  await host.serve();
  const up = await docent(["doctor"]);
  expect(up).toEqual({ status: 0, output: expect.stringContaining("would change nothing") });
  const removed = await docent(["uninstall", "--yes"]);
  expect(removed).toEqual({ status: 0, output: expect.stringContaining("Done") });

  const printed = [installed, down, up, removed].map(({ output }) => output).join();
  for (const secret of [...secrets, adminKey]) expect(printed).not.toContain(secret);
});
