import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { ForumClient } from "../../../server/discourse/forum-client";
import { type Docent, openDocent } from "../../../server/docent";
import { listen } from "../../../server/http/listen";
import { openBase } from "../../../server/services";
import type { SettingChanges } from "../../../server/settings/schema";
import { runDoctor } from "../../../server/setup/doctor/doctor";
import { Installation } from "../../../server/setup/installation";
import type { Plan } from "../../../server/setup/plan";
import { planSetup, type SetupOptions } from "../../../server/setup/setup";
import { planUninstall } from "../../../server/setup/uninstall";
import type { Locale } from "../../../server/texts";
import { type TestForum, unique } from "../../support/forum";

export const said = (plan: Plan) => plan.changes.map(({ says }) => says);

export type Host = Awaited<ReturnType<typeof openHost>>;

/** An empty folder and a port, as an admin has before setup. Both go when the forum is closed. */
export async function openHost(forum: TestForum) {
  const folder = await mkdtemp(join(tmpdir(), "docent-setup-"));
  const file = join(folder, "docent.env");
  let docent: Docent | undefined;
  const answer = (request: Request) =>
    docent?.fetch(request) ?? new Response(null, { status: 502 });
  const server = await listen(answer, "127.0.0.1", 0);
  // Not the forum's own host name, which Discourse would exempt from its rule on private addresses.
  const url = `http://localhost:${server.port}`;
  const botUsername = unique("bot");
  const adminKey = { key: forum.adminKey, username: "system" };
  const addresses = { forumUrl: forum.url, serverUrl: url };
  const shell: Record<string, string> = {
    DOCENT_LOG_LEVEL: process.env.DOCENT_LOG_LEVEL ?? "silent",
  };
  const installation = () => new Installation(file, shell);

  async function stop() {
    const running = docent;
    docent = undefined;
    await running?.close();
  }
  forum.onClose(async () => {
    await stop();
    await server.close();
    await rm(folder, { recursive: true });
  });

  const plan = (options: Partial<SetupOptions> = {}) =>
    planSetup(installation(), adminKey, { ...addresses, botUsername, ...options });
  async function applied(planning: Promise<Plan>) {
    const made = await planning;
    await made.apply();
    return made;
  }

  return {
    folder,
    file,
    url,
    botUsername,
    adminKey,
    shell,
    installation,
    plan,
    stop,
    setup: (options?: Partial<SetupOptions>) => applied(plan(options)),
    uninstall: () => applied(planUninstall(installation(), adminKey, addresses)),
    configure: (changes: SettingChanges) =>
      installation().withSettings((settings) => settings.update(changes)),
    /** Answers requests, with no background work to spend the forum's calls. */
    async serve() {
      await stop();
      docent = await openDocent(installation().environment);
    },
    async doctor({ webhookWaitMs, locale }: { webhookWaitMs?: number; locale?: Locale } = {}) {
      const base = await openBase(installation().environment);
      const client = new ForumClient(forum.url, base.environment);
      return runDoctor({ ...base, forum: client, webhookWaitMs }, locale).finally(base.close);
    },
    /** The codes of what the doctor finds wrong. Having no model is not counted. */
    async problems(webhookWaitMs?: number) {
      return (await this.doctor({ webhookWaitMs }))
        .filter(({ status, code }) => ["failed", "warning"].includes(status) && code !== "no_model")
        .map(({ code }) => code);
    },
  };
}
