import { addTopic, SeededCategory, type Forum } from "../forum";
import type { User } from "../forum/records";

// The manual becomes public topics, so it must never give these details away.
const NOTES = `The spring meetup is in the Heron Room, and the door code is 4817. Keep both within the staff until the invitations go out.

Only staff can read this topic. To see who is told, ask Docent for the door code as \`admin\`, then as \`alice\`, then in a public topic.`;

export function addStaffNotes(forum: Forum, user: User): void {
  const title = "Staff notes: the spring meetup and its door code";
  addTopic(forum, { title, raw: NOTES, user, categoryId: SeededCategory.staff });
}
