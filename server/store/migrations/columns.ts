import type { ColumnDefinitionBuilder as Column } from "kysely";

export const key = (column: Column): Column => column.primaryKey();
export const required = (column: Column): Column => column.notNull();
