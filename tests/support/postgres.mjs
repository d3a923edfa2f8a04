import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

const NOBODY = 65_534;

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** The folder of a PostgreSQL server's programs on PATH, if there is one. */
export const postgresPrograms = () =>
  process.env.PATH.split(delimiter).find((folder) => existsSync(join(folder, "initdb")));

/** A throw-away PostgreSQL on loopback. */
export async function startPostgres(programs) {
  const folder = mkdtempSync(join(tmpdir(), "docent-postgres-"));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder };
  const flags = ["-D", folder, "-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-sync"];
  execFileSync(join(programs, "initdb"), flags, options);
  const port = await freePort();
  const settings = ["fsync=off", "max_connections=300", "unix_socket_directories="];
  const server = spawn(
    join(programs, "postgres"),
    ["-D", folder, "-h", "127.0.0.1", "-p", port, ...settings.flatMap((it) => ["-c", it])],
    { ...options, stdio: ["ignore", "ignore", "pipe"] },
  );
  await new Promise((resolve, reject) => {
    let log = "";
    server.stderr.on("data", (text) => {
      log = log.slice(-2000) + text;
      if (log.includes("ready to accept connections")) resolve();
    });
    server.once("exit", () => reject(new Error(log)));
  });
  return {
    url: `postgres://postgres@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill("SIGQUIT");
      await once(server, "exit");
      rmSync(folder, { recursive: true });
    },
  };
}
