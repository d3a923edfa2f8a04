import {
  type ColumnDefinitionNode,
  type DataTypeNode,
  type KyselyPlugin,
  OperationNodeTransformer,
  PostgresDialect,
  type PrimitiveValueListNode,
  type QueryId,
  type ValueNode,
} from "kysely";
import type { ClientConfig } from "pg";
import { withoutNul } from "./without-nul";

/** Docent's tables have a schema of their own, so that they can share a database. */
export const SCHEMA = "docent";

const CONNECTIONS = 10;
const STALL_MS = 30_000;
const COLUMN_TYPES: Partial<Record<string, DataTypeNode["dataType"]>> = {
  integer: "bigint",
  blob: "bytea",
};

/** Lets one set of queries and migrations, written in SQLite's terms, run here too. */
class Portable extends OperationNodeTransformer {
  protected override transformDataType(node: DataTypeNode): DataTypeNode {
    return { ...node, dataType: COLUMN_TYPES[node.dataType] ?? node.dataType };
  }

  protected override transformColumnDefinition(
    node: ColumnDefinitionNode,
    id?: QueryId,
  ): ColumnDefinitionNode {
    const column = super.transformColumnDefinition(node, id);
    return column.autoIncrement ? { ...column, autoIncrement: false, generated: IDENTITY } : column;
  }

  protected override transformValue(node: ValueNode): ValueNode {
    return { ...node, value: withoutNul(node.value) };
  }

  protected override transformPrimitiveValueList(
    node: PrimitiveValueListNode,
  ): PrimitiveValueListNode {
    return { ...node, values: node.values.map(withoutNul) };
  }
}

const IDENTITY = { kind: "GeneratedNode", byDefault: true, identity: true } as const;
const transformer = new Portable();

export const portable: KyselyPlugin = {
  transformQuery: ({ node, queryId }) => transformer.transformNode(node, queryId),
  transformResult: ({ result }) => Promise.resolve(result),
};

export function clientConfig(url: string): ClientConfig {
  return {
    connectionString: url,
    application_name: "docent",
    keepAlive: true,
    keepAliveInitialDelayMillis: STALL_MS,
    connectionTimeoutMillis: STALL_MS,
    // A frozen process must not keep its locks.
    idle_in_transaction_session_timeout: STALL_MS,
    // Hosts put pgvector in `public` or in `extensions`.
    options: `-c search_path=${SCHEMA},public,extensions`,
  };
}

export function postgresDialect(url: string): PostgresDialect {
  return new PostgresDialect({
    async pool() {
      const { Pool, TypeOverrides, types: builtIn } = await import("pg");
      const types = new TypeOverrides();
      types.setTypeParser(builtIn.builtins.INT8, Number);
      types.setTypeParser(builtIn.builtins.NUMERIC, Number);
      // A lost connection fails its query, and the pool opens another.
      const ignore = (): void => undefined;
      return new Pool({ ...clientConfig(url), types, max: CONNECTIONS })
        .on("error", ignore)
        .on("connect", (client) => client.on("error", ignore));
    },
  });
}
