import { once } from "node:events";
import { Command } from "commander";
import { UsageError } from "../failure";
import { tuneCollector } from "./collector";
import { loadEnvironment } from "./context";

/** Shorter than the 30 s that most supervisors wait before they kill. */
const GRACE_MS = 20_000;
const LAST_MS = 28_000;

async function serve(): Promise<void> {
  tuneCollector();
  const environment = loadEnvironment();
  const [{ openDocent }, { listen }] = await Promise.all([
    import("../docent"),
    import("../http/listen"),
  ]);
  const docent = await openDocent(environment).catch((error: NodeJS.ErrnoException) => {
    if (error instanceof UsageError) throw error;
    // Nothing is asked of the forum or a model yet, so what fails here is the storage.
    const { DATABASE_URL, DOCENT_DATA } = environment;
    const storage = DATABASE_URL ? "the database at DATABASE_URL" : `the data in ${DOCENT_DATA}`;
    throw new UsageError(`Cannot start with ${storage}: ${error.message || error.code}`);
  });
  const { DOCENT_HOST: host, DOCENT_PORT } = environment;
  const server = await listen((request) => docent.fetch(request), host, DOCENT_PORT);
  const stopped = Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  docent.start();
  docent.log.info({ host, port: server.port, forum: docent.forum.url }, "Listening");
  await stopped;
  // Leases lapse by themselves, so a database that hangs need not be waited for.
  setTimeout(() => {
    docent.log.error(
      `Shutting down took more than ${LAST_MS / 1000} seconds, and was cut short. Is the database answering? The next process takes up any unfinished replies.`,
    );
    process.exit(1);
  }, LAST_MS).unref();
  // Docent goes first, so that open streams still carry their last event.
  await docent.close(GRACE_MS);
  await server.close();
}

export function serveCommand(): Command {
  return new Command("serve").action(serve);
}
