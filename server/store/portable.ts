import {
  type ColumnDefinitionNode,
  type DataTypeNode,
  type KyselyPlugin,
  OperationNodeTransformer,
  type PrimitiveValueListNode,
  type QueryId,
  type ValueNode,
} from "kysely";
import { withoutNul } from "./without-nul";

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
