import { z } from "zod";
import { access } from "./groups/access";
import { budget } from "./groups/budget";
import { knowledge } from "./groups/knowledge";
import { models } from "./groups/models";
import { panel } from "./groups/panel";
import { prompts } from "./groups/prompts";
import { replies } from "./groups/replies";
import { tools } from "./groups/tools";

export const settingsSchema = z.strictObject({
  /** The language of what the bot posts around its answers. */
  locale: z.enum(["en", "zh_CN", "ja"]).default("en"),
  access: access.prefault({}),
  budget: budget.prefault({}),
  panel: panel.prefault({}),
  prompts: prompts.prefault({}),
  models: models.prefault({}),
  replies: replies.prefault({}),
  tools: tools.prefault({}),
  knowledge: knowledge.prefault({}),
});

export type SettingValues = z.output<typeof settingsSchema>;
export type SettingChanges = z.input<typeof settingsSchema>;
