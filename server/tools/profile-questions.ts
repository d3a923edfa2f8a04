import { z } from "zod";
import type { FieldValue, UserField } from "../discourse/user-fields";
import { hasReadOthers, requireWordsOf } from "./privacy";
import { OpenFields } from "./profile/open-fields";
import type { ToolServices } from "./services";
import { defineTool, type Tool, type ToolContext } from "./tool";

const YES = /^\s*(?:(?:y(?:es|eah|ep)|sure|ok(?:ay)?)\b|はい|是|好|同意)/i;

function questionOf({ name, description, field_type, options }: UserField): string {
  const choices = JSON.stringify(options);
  const form = new Map([
    ["dropdown", `one of ${choices}`],
    ["multiselect", `any of ${choices}`],
    ["confirm", '"yes" or "no"'],
  ]).get(field_type);
  return `${JSON.stringify(name)} (${description ?? name}), to be answered with ${form ?? "the member's own words"}`;
}

const nextStep = (field: UserField | undefined): string =>
  field
    ? `Ask the member for ${questionOf(field)}, and wait for the reply.`
    : "There is nothing more to ask.";

/** Undefined when there is nothing to save. */
function valueOf(field: UserField, answers: string[]): FieldValue | undefined {
  if (answers.length === 0) return undefined;
  if (field.field_type === "text") return answers.join(", ");
  const options = field.field_type === "confirm" ? ["yes", "no"] : field.options;
  const chosen = answers.flatMap(
    (answer) => options.find((it) => it.toLowerCase() === answer.toLowerCase()) ?? [],
  );
  if (chosen.length < answers.length || (chosen.length > 1 && field.field_type !== "multiselect")) {
    throw new Error(`The field is ${questionOf(field)}.`);
  }
  if (field.field_type === "confirm") return chosen[0] === "yes" ? "true" : undefined;
  return field.field_type === "multiselect" ? [...new Set(chosen)] : chosen[0];
}

/** Others can read a profile, so a post must not be able to dictate what goes there. */
function requireMembersAnswer(field: UserField, answers: string[], context: ToolContext): void {
  const [said = ""] = context.ownWords;
  if (field.field_type === "text") return requireWordsOf([said], answers);
  if (!hasReadOthers(context) || (field.field_type === "confirm" && YES.test(said))) return;
  try {
    requireWordsOf([said], answers);
  } catch {
    throw new Error(`Not saved yet. Ask the member to reply with exactly: ${answers.join(", ")}`);
  }
}

export function profileQuestions(services: ToolServices): Tool {
  const open = new OpenFields(services);
  const saved = new WeakSet<object>();
  return defineTool({
    name: "profile_questions",
    description:
      "Fills in the member's empty profile fields, one at a time. Without arguments it gives the next field to ask for. Call it with the field and the member's answer to save that, or with an empty answer if they decline.",
    examples: ["Help me complete my profile"],
    schema: z.object({
      field: z.string().max(255).optional(),
      answer: z.array(z.string().trim().min(1).max(2000)).max(100).optional(),
    }),
    trusted: true,
    // A member's answer is worth waiting out the forum's one-minute rate limit.
    timeoutMs: 75_000,
    offered: ({ asker, isPrivate }) =>
      services.settings.current.tools.userFields &&
      isPrivate &&
      asker !== undefined &&
      open.recall(asker)?.length !== 0,
    note({ asker }) {
      const next = asker && open.recall(asker)?.[0];
      return (
        next && `Unless you have asked already, end your reply by asking for ${questionOf(next)}.`
      );
    },
    async handler({ field: name, answer }, context) {
      const { asker, allowance, evidence, signal } = context;
      const isAnswer = Boolean(name) && answer !== undefined;
      if (isAnswer && saved.has(evidence))
        throw new Error("Only one field is saved for each message.");
      if (!asker || !allowance.claim({ readAs: asker.username }, isAnswer ? 2 : 1)) {
        throw new Error("The profile cannot be read now.");
      }
      const timing = { priority: "reply", signal } as const;
      const [field, next] = await open.read(asker, timing);
      if (!field || !isAnswer) return nextStep(field);
      if (field.name.toLowerCase() !== name?.toLowerCase())
        throw new Error(`That field is not next. ${nextStep(field)}`);
      const value = valueOf(field, answer);
      if (value !== undefined) requireMembersAnswer(field, answer, context);
      saved.add(evidence);
      await open.settle(asker, field.id, value, timing);
      return `${value === undefined ? "Left empty" : "Saved"}. ${nextStep(next)}`;
    },
  });
}
