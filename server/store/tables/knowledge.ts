export interface KnowledgeTables {
  index_state: { key: string; value: string };
}
