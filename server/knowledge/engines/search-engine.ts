import type { Db } from "../index/sections";

/** How many times a word counts in a title. */
export const TITLE_WEIGHT = 3;

/** Terms are letters and digits only, so none can act as an operator in either engine. */
export interface SectionWords {
  id: number;
  sourceId: number;
  shelf: number;
  title: string[];
  body: string[];
}

export interface KeywordHit {
  id: number;
  sourceId: number;
  score: number;
}

export interface WordQuery {
  /** Each with the number of sections that have it. One that is given twice counts double. */
  terms: { text: string; count: number }[];
  /** Only a section that has all the terms of one of these lists is scored. */
  needed?: string[][];
  shelves: number[];
  count: number;
}

export interface WordMatcher {
  /** How many sections have the term. */
  count(term: string): Promise<number>;
  /** The best by BM25. */
  score(query: WordQuery): Promise<KeywordHit[]>;
}

export interface EmbeddedSection {
  id: number;
  shelf: number;
  model: string;
  vectors: Int8Array[];
}

/** Finds candidates roughly. They are then scored by their stored vectors. */
export interface Neighbours {
  /** Sections on the shelves that seem nearest to a unit vector. */
  nearest(query: Float32Array, shelves: number[], count: number): Promise<number[]>;
  /** If it keeps a copy: takes in some of what has been stored since. True if more is waiting. */
  load?(): Promise<boolean>;
  /** If it keeps a copy: drops a section that turned out to be gone. */
  forget?(sectionId: number): void;
}

/** All that search does differently from one database to another. */
export interface SearchEngine {
  addWords(db: Db, sections: SectionWords[]): Promise<void>;
  matcher(db: Db): WordMatcher;
  /** If it keeps an index of vectors in the database: makes that hold just these for each section. */
  indexVectors?(db: Db, sections: EmbeddedSection[]): Promise<void>;
  neighbours(db: Db, model: string, sample: Int8Array[]): Neighbours;
}
