import type { Socket } from "node:net";
import { PostgresDialect } from "kysely";
import type { ClientBase, ClientConfig, PoolClient } from "pg";

/** Docent's tables have a schema of their own, so that they can share a database. */
export const SCHEMA = "docent";

/**
 * How long the database may take over one statement before its connection counts as dead, as it is
 * after a failover that sends no reset. Zero is for work on whole tables.
 */
export const PATIENCE_MS = { server: 20_000, thread: 120_000, none: 0 };

/** A few stay open, so that a question after a lull does not wait for one. */
const CONNECTIONS = { min: 2, max: 10 };
/** A frozen process has to lose its locks before those who wait for them lose their leases. */
const IDLE_TRANSACTION_MS = 5000;

export function clientConfig(url: string): ClientConfig {
  return {
    connectionString: url,
    application_name: "docent",
    keepAlive: true,
    keepAliveInitialDelayMillis: PATIENCE_MS.server,
    connectionTimeoutMillis: PATIENCE_MS.server,
  };
}

const socketOf = (client: PoolClient): Socket => client.connection.stream as Socket;

export function postgresDialect(url: string, patienceMs: number): PostgresDialect {
  // Not start-up options, which a URL's own would replace. Some hosts put pgvector in `extensions`.
  const session = `set search_path = ${SCHEMA}, public, extensions;
    set idle_in_transaction_session_timeout = ${patienceMs && IDLE_TRANSACTION_MS}`;
  return new PostgresDialect({
    async pool() {
      const { Pool, TypeOverrides, types: builtIn } = await import("pg");
      const types = new TypeOverrides();
      types.setTypeParser(builtIn.builtins.INT8, Number);
      types.setTypeParser(builtIn.builtins.NUMERIC, Number);
      // A lost connection fails its query, and the pool opens another.
      const ignore = (): void => undefined;
      const onConnect = (client: ClientBase): Promise<unknown> =>
        client.on("error", ignore).query(session);
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- The pool awaits it.
      return new Pool({ ...clientConfig(url), types, ...CONNECTIONS, onConnect })
        .on("error", ignore)
        .on("connect", (client) => socketOf(client).on("timeout", () => socketOf(client).destroy()))
        .on("acquire", (client) => socketOf(client).setTimeout(patienceMs))
        .on("release", (_, client) => socketOf(client).setTimeout(0));
    },
  });
}
