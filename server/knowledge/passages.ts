import type { Group } from "../access/groups";
import type { Passage } from "./passage";
import type { Finding } from "./search/findings";

export function passagesOf(
  findings: Finding[],
  urlOf: (topicId: number, postNumber: number) => string,
  documentGroups: ReadonlyMap<number, Group[]> = new Map(),
): Passage[] {
  return findings.flatMap(({ sourceId, shelf, title, excerpts }) =>
    excerpts.map(({ entry, text }) => ({
      origin:
        shelf > 0
          ? { kind: "post", postId: entry.id, topicId: sourceId, categoryId: shelf }
          : { kind: "document", documentId: -shelf, groups: documentGroups.get(-shelf) ?? [] },
      title,
      url: entry.url ?? urlOf(sourceId, entry.position),
      username: entry.username ?? undefined,
      text,
      accepted: entry.accepted === 1,
    })),
  );
}
