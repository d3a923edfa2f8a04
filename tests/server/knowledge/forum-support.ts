import { onTestFinished } from "vitest";
import { addPost, addTopic, SANDBOX_KEY, SeededCategory } from "../../../sandbox/forum";
import { openServices } from "../../../server/services";
import { parseEnvironment } from "../../../server/settings/environment";
import type { SettingChanges } from "../../../server/settings/schema";
import { temporaryStorage } from "../../support/database";
import { openForum } from "../../support/forum";

/** A sandbox forum that sends no webhooks, and a way to open its index any number of times. */
export async function silentForum(knowledge: SettingChanges["knowledge"] = {}) {
  const api = await openForum();
  onTestFinished(() => api.close());
  const forum = api.sandbox!;
  const storage = await temporaryStorage();
  const user = forum.userNamed("alice")!;

  async function open(variables: Record<string, string> = {}) {
    const services = await openServices(
      parseEnvironment({
        DISCOURSE_URL: api.url,
        ...storage,
        DOCENT_LOG_LEVEL: "silent",
        DOCENT_READER_KEY: SANDBOX_KEY,
        DOCENT_KEYED_CALLS_PER_MINUTE: "100000",
        DOCENT_PUBLIC_CALLS_PER_MINUTE: "100000",
        ...variables,
      }),
    );
    await services.settings.update({ knowledge: { recheckSeconds: 0.05, ...knowledge } });
    const stop = new AbortController();
    let running: Promise<void> | undefined;
    const halt = async () => {
      stop.abort();
      await running;
    };
    onTestFinished(() => halt().then(() => services.close()));
    return { ...services, halt, run: () => void (running = services.knowledge.run(stop.signal)) };
  }

  return {
    api,
    forum,
    open,
    topic: (title: string, raw = title, categoryId: number | null = SeededCategory.general) =>
      addTopic(forum, { title, raw, user, categoryId }),
    reply: (to: { topic: Parameters<typeof addPost>[1]["topic"] }, raw: string, fields = {}) =>
      addPost(forum, { topic: to.topic, user, raw, ...fields }),
  };
}
