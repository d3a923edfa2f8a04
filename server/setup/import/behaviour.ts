import { z } from "zod";
import { ENGLISH_NAMES } from "../../access/groups";
import type { Move } from "./move";

const HOURS_A_DAY = 24;
const AUTOMATIC = new Map(Array.from(ENGLISH_NAMES, ([name, id]) => [id, name]));

const blockedExamples = z.array(
  z.object({ example_question: z.string().trim() }).transform((it) => it.example_question),
);

const isOn = (text: string): boolean => text === "true";

/** Groups that have been deleted drop out. */
function groupsIn(move: Move, name: string, preferred = AUTOMATIC): string[] {
  const ids = move.old.list(name).map(Number);
  return ids.flatMap((id) => preferred.get(id) ?? move.groupNames.get(id) ?? []);
}

export function moveAccess(move: Move): void {
  const { old, current } = move;
  const inTokens = old.text("quota_basis") === "tokens";
  move.set("quota_basis", "access.unit", inTokens ? "tokens" : "questions");
  for (const tier of move.tiersInUse) {
    const [groups, quota] = [`${tier}_trust_groups`, `quota_${tier}_trust`];
    const names = new Set([...current.access[tier].groups, ...groupsIn(move, groups)]);
    move.set(groups, `access.${tier}.groups`, [...names]);
    // Even an unchanged quota, as Docent's default is higher and would raise the bill.
    const limit = `access.${tier}.${inTokens ? "weeklyTokens" : "weeklyQuestions"}`;
    if (old.has(quota)) move.set(quota, limit, Number(old.text(quota)));
  }
  const told = groupsIn(move, "quota_reach_escalation_groups", move.groupNames);
  if (told.length === 0) return;
  move.set("quota_reach_escalation_groups", "access.tellStaff", true);
  move.set("quota_reach_escalation_groups", "replies.alertGroups", told);
}

export function moveAgent(move: Move): void {
  move.setIfChanged("include_inner_thoughts_in_private_messages", "agent.innerThoughts", isOn);
  if (move.old.peek("advanced_local_reasoning") === "verify_and_revise") {
    move.setIfChanged("advanced_local_reasoning", "models.review", () => true);
  }
  if (move.old.text("blocked_questions_enabled") !== "true") return;
  const from = "blocked_question_examples";
  const examples = blockedExamples.safeParse(JSON.parse(move.old.text(from) || "[]")).data;
  if (examples) move.set(from, "agent.blocked.examples", examples);
  else move.notes.push(`chatbot_${from} could not be read. Set agent.blocked.examples by hand.`);
}

export function moveReplies(move: Move): void {
  const { old } = move;
  move.setIfChanged("permitted_in_private_messages", "replies.privateMessages", isOn);
  move.setIfChanged("permitted_in_chat", "replies.chat", isOn);
  move.setIfChanged("can_trigger_from_whisper", "replies.whispers", isOn);
  move.setIfChanged("reply_job_time_delay", "replies.delaySeconds", Number);
  move.setIfChanged("max_look_behind", "replies.lookBehind", Number);
  move.setIfChanged("quick_access_talk_button", "panel.opens", (opens) =>
    opens === "personal message" ? "pm" : opens,
  );
  move.setIfChanged("escalate_to_staff_groups", "replies.handOver.groups", () =>
    groupsIn(move, "escalate_to_staff_groups", move.groupNames),
  );
  move.setIfChanged(
    "escalate_to_staff_cool_down_period",
    "replies.handOver.coolDownHours",
    (days) => Number(days) * HOURS_A_DAY,
  );
  if (old.text("permitted_all_categories") !== "false") return;
  const ids = old.list("permitted_categories").map(Number);
  if (ids.length > 0) move.set("permitted_categories", "replies.categories", ids);
  else move.notes.push("No category was permitted, but an empty replies.categories means all.");
}

export function moveKnowledge(move: Move): void {
  const { old } = move;
  if (old.text("embeddings_enabled") !== "true") return;
  if (old.text("embeddings_strategy") === "categories") {
    const ids = old.list("embeddings_categories").map(Number);
    move.set("embeddings_categories", "knowledge.categories", ids);
  } else {
    move.setIfChanged("embeddings_benchmark_user_trust_level", "knowledge.trustLevel", Number);
  }
  const name = "forum_search_tool_reranking";
  const strategy = old.text(`${name}_strategy`);
  if (["group_promotion", "both"].includes(strategy)) {
    const groups = groupsIn(move, `${name}_groups`).map((group) => group.toLowerCase());
    move.set(`${name}_groups`, "knowledge.boostGroups", groups);
  }
  if (["tag_promotion", "both"].includes(strategy)) {
    const tags = old.list(`${name}_tags`).map((tag) => tag.toLowerCase());
    move.set(`${name}_tags`, "knowledge.boostTags", tags);
  }
}
