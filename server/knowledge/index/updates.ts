import type { Group } from "../../access/groups";

/** A post, or a part of a document. */
export interface Entry {
  id: number;
  position: number;
  markdown: string;
  userId?: number;
  username?: string;
  authorGroups?: Group[];
  /** Left as it was when not given. */
  accepted?: boolean;
  url?: string;
}

/** What has been learned of a topic or of a document's page. */
export interface SourceUpdate {
  id: number;
  /** Without these, a source that is not indexed stays so. Tags are left as they were when not given. */
  details?: { shelf: number; title: string; tags?: string[] };
  entries?: Entry[];
  /** Entries that the source no longer has. */
  gone?: number[];
}
