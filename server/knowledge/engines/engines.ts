import type { Engine } from "../../store/store";
import { Fts5Matcher, addFts5Words } from "./fts5";
import { MemoryNeighbours } from "./memory-neighbours";
import { indexCodes, PgvectorNeighbours } from "./pgvector";
import type { SearchEngine } from "./search-engine";
import { addTsvectors, TsvectorMatcher } from "./tsvector";

export const SEARCH_ENGINES: Record<Engine, SearchEngine> = {
  sqlite: {
    addWords: addFts5Words,
    matcher: (db) => new Fts5Matcher(db),
    neighbours: (db, model, sample) => new MemoryNeighbours(db, model, sample),
  },
  postgres: {
    addWords: addTsvectors,
    matcher: (db) => new TsvectorMatcher(db),
    indexVectors: indexCodes,
    neighbours: (db, model) => new PgvectorNeighbours(db, model),
  },
};
