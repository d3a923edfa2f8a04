import type { SiteSettings } from "./admin-api";

export const OTHER_BOT_SETTINGS = ["chatbot_enabled", "discourse_ai_enabled", "ai_bot_enabled"];

export function otherBotWarnings(site: SiteSettings): string[] {
  const warnings = [];
  if (site.chatbot_enabled === "true") {
    warnings.push(
      "discourse-chatbot is on, so members may get two answers. Run `docent import` while it is " +
        "still installed, then turn off the site setting chatbot_enabled.",
    );
  }
  if (site.discourse_ai_enabled === "true" && site.ai_bot_enabled === "true") {
    warnings.push(
      "Discourse AI's bot is on, so members may get two answers. Turn off the site setting " +
        "ai_bot_enabled, or keep the two bots to different groups and categories.",
    );
  }
  return warnings;
}
