import { z } from "zod";
import { access } from "./groups/access";
import { agent } from "./groups/agent";
import { budget } from "./groups/budget";
import { knowledge } from "./groups/knowledge";
import { models } from "./groups/models";
import { panel } from "./groups/panel";
import { prompts, template } from "./groups/prompts";
import { replies } from "./groups/replies";
import { texts } from "./groups/texts";
import { tools } from "./groups/tools";

export const settingsSchema = z.strictObject({
  /** The language of what the bot posts around its answers. */
  locale: z.enum(["en", "zh_CN", "ja"]).default("en"),
  /** Stops all answers, in the panel and on the forum. */
  paused: z.boolean().default(false),
  /** How long conversations, answers and traces are kept. */
  retentionDays: z.int().min(1).max(36_500).default(90),
  access: access.prefault({}),
  budget: budget.prefault({}),
  panel: panel.prefault({}),
  prompts: prompts.prefault({}),
  /** Staff get these in private conversations, in place of `prompts`. */
  draftPrompts: z.partialRecord(prompts.keyof(), template.min(1)).default({}),
  /** The admins' own wording of what the server writes. */
  texts: texts.default({}),
  agent: agent.prefault({}),
  models: models.prefault({}),
  replies: replies.prefault({}),
  tools: tools.prefault({}),
  knowledge: knowledge.prefault({}),
});

export type SettingValues = z.output<typeof settingsSchema>;
export type SettingChanges = z.input<typeof settingsSchema>;
