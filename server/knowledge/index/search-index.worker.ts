import { workerData } from "node:worker_threads";
import { sql } from "kysely";
import { connect } from "../../store/store";
import { serve } from "../../thread";
import type { Boosts } from "../search/boosts";
import type { Finding } from "../search/findings";
import { type Query, Searcher, type WordMatches } from "../search/searcher";
import { remove, save, type Saved } from "./save";
import { addVectors, expectDimensions, findUnembedded, type Unembedded } from "./stored-vectors";
import type { SourceUpdate } from "./updates";

const { address, model } = workerData as { address: string; model: string | undefined };
const { db, engine } = connect(address);
if (engine === "sqlite") await sql`pragma cache_size = -24000`.execute(db);
const searcher = new Searcher(db, model);

const functions = {
  /** Each call is one transaction, during which other writers wait. */
  save: (updates: SourceUpdate[]): Promise<Saved> =>
    db.transaction().execute((transaction) => save(transaction, updates)),

  remove: (sourceIds: number[]): Promise<void> =>
    db.transaction().execute((transaction) => remove(transaction, sourceIds)),

  findUnembedded: (name: string, most: number): Promise<Unembedded> =>
    findUnembedded(db, name, most),

  addVectors: (
    name: string,
    sectionIds: number[],
    embedded: Map<string, Float32Array | undefined>,
  ): Promise<void> =>
    db.transaction().execute((transaction) => addVectors(transaction, name, sectionIds, embedded)),

  expectDimensions: (name: string, dimensions: number): Promise<void> =>
    db.transaction().execute((transaction) => expectDimensions(transaction, name, dimensions)),

  /** True while more vectors wait to be taken into memory. */
  loadVectors: async (): Promise<boolean> => (await searcher.vectors?.load()) ?? false,

  setBoosts(boosts: Boosts): Promise<void> {
    searcher.boosts = boosts;
    return Promise.resolve();
  },

  byWords: (query: Query): Promise<WordMatches> => searcher.byWords(query),

  async search(query: Query, words?: WordMatches): Promise<Finding[]> {
    if (query.vector) await searcher.vectors?.load();
    return searcher.search(query, words);
  },
};

export type IndexFunctions = typeof functions;

serve(functions, () => db.destroy());
