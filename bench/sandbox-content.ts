import { addPost, addTopic, type Forum, SeededCategory } from "../sandbox/forum";
import { type Sample, topicsOf } from "./search-forum";

export function fillSandbox(forum: Forum, sample: Sample, postCount: number): void {
  const user = forum.userNamed("alice")!;
  for (const { details, entries } of topicsOf(sample, postCount)) {
    const [raw = "", ...replies] = entries.map(({ markdown }) => markdown);
    const categoryId = SeededCategory.general;
    const { topic } = addTopic(forum, { title: details.title, categoryId, user, raw });
    for (const reply of replies) addPost(forum, { topic, user, raw: reply });
  }
}
