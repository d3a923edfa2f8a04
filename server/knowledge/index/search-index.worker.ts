import { workerData } from "node:worker_threads";
import { connect, type Store } from "../../store/store";
import { transaction } from "../../store/transaction";
import { serve } from "../../thread";
import type { Boosts } from "../search/boosts";
import type { Finding } from "../search/findings";
import { type Query, Searcher, type WordMatches } from "../search/searcher";
import { remove, save, type Saved } from "./save";
import { addVectors, expectDimensions, findUnembedded, type Unembedded } from "./stored-vectors";
import type { SourceUpdate } from "./updates";

const { address, model } = workerData as { address: string; model: string | undefined };
const store = connect(address);
const { db, engine } = store;
const searcher = new Searcher(store, model);

/** One transaction, during which the index's other writers wait, in every process. */
const writing = <T>(work: (store: Store) => Promise<T>): Promise<T> =>
  transaction(store, "index", (db) => work({ ...store, db }));

const functions = {
  save: (updates: SourceUpdate[]): Promise<Saved> => writing((store) => save(store, updates)),

  remove: (sourceIds: number[]): Promise<void> => writing(({ db }) => remove(db, sourceIds)),

  findUnembedded: (name: string, most: number): Promise<Unembedded> =>
    findUnembedded(db, name, most),

  addVectors: (
    name: string,
    sectionIds: number[],
    embedded: Map<string, Float32Array | undefined>,
  ): Promise<void> => writing((store) => addVectors(store, name, sectionIds, embedded)),

  expectDimensions: (name: string, dimensions: number): Promise<void> =>
    writing(({ db }) => expectDimensions(db, name, dimensions)),

  /** True while more vectors wait to be taken into memory. */
  loadVectors: async (): Promise<boolean> => (await searcher.vectors?.load()) ?? false,

  setBoosts(boosts: Boosts): Promise<void> {
    searcher.boosts = boosts;
    return Promise.resolve();
  },

  /** All that can be done while the question is being embedded. */
  async byWords(query: Query): Promise<WordMatches> {
    await searcher.vectors?.load();
    return searcher.byWords(query);
  },

  async search(query: Query, words?: WordMatches): Promise<Finding[]> {
    return searcher.search(query, words ?? (await functions.byWords(query)));
  },
};

export type IndexFunctions = typeof functions;

// With a connection each, searches need not wait for a write or for one another.
serve(
  functions,
  () => db.destroy(),
  engine === "postgres" ? ["setBoosts", "byWords", "search"] : [],
);
