import type { Generated } from "kysely";

// A shelf is what the audience rule judges: a category's id, or a document's id negated.

export interface KnowledgeTables {
  /** Topics to read again: around one post or, for post number 0, whole. */
  index_queue: { topic_id: number; post_number: number; queued_at: number };
  /** A file or site map that an admin added. */
  documents: { id: Generated<number>; location: string; groups: string; added_at: number };
  /** A topic, by its id, or a page of a document, with an id below zero. */
  sources: { id: number; shelf: number; title: string; tags: string };
  /** A post, by its id, or a part of a document's page, with an id below zero. */
  entries: {
    id: number;
    source_id: number;
    /** The post number. */
    position: number;
    user_id: number | null;
    username: string | null;
    /** JSON: the groups that the post shows its author to be in. */
    author_groups: string;
    accepted: number;
    /** Null for a post of the forum, whose address follows from its ids. */
    url: string | null;
    /** JSON: its Markdown, in pieces. */
    chunks: string;
  };
  /** Up to 20 consecutive entries of a source, which are searched as one text. */
  sections: {
    id: Generated<number>;
    source_id: number;
    part: number;
    shelf: number;
    /** A cautious count of what embedding all of it takes. */
    tokens: number;
    /** The model that has embedded all of it, or an empty text. */
    embedded_by: string;
  };
  /** The keyword index, by section id. PostgreSQL's has other columns; see knowledge/engines. */
  section_words: { rowid: number; title: string; body: string };
  /** Ids only grow, so that a process can fetch what it has not seen. */
  section_vectors: {
    id: Generated<number>;
    section_id: number;
    model: string;
    dimensions: number;
    /** JSON: the hash of each vector's text. */
    hashes: string;
    /** One signed byte a dimension. */
    vectors: Uint8Array | ArrayBuffer;
  };
}
