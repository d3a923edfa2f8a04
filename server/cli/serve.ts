import { once } from "node:events";
import { setFlagsFromString } from "node:v8";
import { Command } from "commander";
import { loadEnvironment } from "./context";

/** Shorter than the 30 s that most supervisors wait before they kill. */
const GRACE_MS = 20_000;
const LAST_MS = 28_000;

async function serve(): Promise<void> {
  // Where memory is plentiful, V8 lets garbage grow to three times what is in use.
  setFlagsFromString("--heap-growing-percent=50");
  const environment = loadEnvironment();
  const [{ openDocent }, { listen }] = await Promise.all([
    import("../docent"),
    import("../http/listen"),
  ]);
  const docent = await openDocent(environment);
  const { DOCENT_HOST: host, DOCENT_PORT } = environment;
  const server = await listen((request) => docent.fetch(request), host, DOCENT_PORT);
  docent.start();
  docent.log.info({ host, port: server.port, forum: docent.forum.url }, "Listening");
  await Promise.race([once(process, "SIGTERM"), once(process, "SIGINT")]);
  // Leases lapse by themselves, so a database that hangs need not be waited for.
  setTimeout(() => process.exit(1), LAST_MS).unref();
  // Docent goes first, so that open streams still carry their last event.
  await docent.close(GRACE_MS);
  await server.close();
}

export function serveCommand(): Command {
  return new Command("serve").description("run the server").action(serve);
}
