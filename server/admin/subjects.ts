import { questionTerms } from "../knowledge/text/words";

/** The cosine between two questions' words above which they are about one thing. */
const ALIKE = 0.5;
const PLEASANTRIES = new Set(
  questionTerms(
    "hi hello hey thanks thank please ok okay bye good morning great 你好 谢谢 こんにちは ありがとう",
  ),
);

interface Worded<T> {
  item: T;
  terms: string[];
}

function countTerms<T>(members: Worded<T>[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { terms } of members) {
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
  }
  return counts;
}

function mostTypicalFirst<T>(members: Worded<T>[]): T[] {
  const counts = countTerms(members);
  const typicality = ({ terms }: Worded<T>): number =>
    terms.reduce((sum, term) => sum + (counts.get(term) ?? 0), 0) / Math.sqrt(terms.length + 1) -
    terms.length / 2;
  return members
    .map((member) => ({ item: member.item, score: typicality(member) }))
    .sort((a, b) => b.score - a.score)
    .map(({ item }) => item);
}

/** Puts each question with the group whose first one it is most like. Small talk is left out. */
export function groupBySubject<T extends { question: string }>(items: T[]): T[][] {
  const groups: { size: number; members: Worded<T>[] }[] = [];
  const groupsByTerm = new Map<string, typeof groups>();

  for (const item of items) {
    const terms = questionTerms(item.question).filter((term) => !PLEASANTRIES.has(term));
    if (terms.length === 0) continue;
    const shared = new Map<(typeof groups)[number], number>();
    for (const term of terms) {
      for (const group of groupsByTerm.get(term) ?? []) {
        shared.set(group, (shared.get(group) ?? 0) + 1);
      }
    }
    let best: { likeness: number; members?: Worded<T>[] } = { likeness: ALIKE };
    for (const [{ size, members }, count] of shared) {
      const likeness = count / Math.sqrt(size * terms.length);
      if (likeness > best.likeness) best = { likeness, members };
    }
    if (best.members) {
      best.members.push({ item, terms });
      continue;
    }
    const group = { size: terms.length, members: [{ item, terms }] };
    groups.push(group);
    for (const term of terms) {
      if (!groupsByTerm.get(term)?.push(group)) groupsByTerm.set(term, [group]);
    }
  }
  return groups.map(({ members }) => mostTypicalFirst(members));
}
