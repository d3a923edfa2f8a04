/** Discourse's defaults, except that accepted answers are on. Lists are separated by `|`. */
export const defaultSiteSettings = {
  title: "Docent sandbox",
  site_description: "",
  default_locale: "en",
  default_theme_id: -1,
  login_required: false,
  allow_new_registrations: true,
  allowed_internal_hosts: "",
  enable_discourse_connect_provider: false,
  discourse_connect_provider_secrets: "",
  whispers_allowed_groups: "",
  hidden_post_visible_groups: "14",
  personal_message_enabled_groups: "1|2|11",
  suppress_secured_categories_from_admin: false,
  shared_drafts_category: "",
  min_post_length: 20,
  min_first_post_length: 20,
  min_personal_message_post_length: 10,
  max_post_length: 32_000,
  min_topic_title_length: 15,
  min_personal_message_title_length: 2,
  max_topic_title_length: 255,
  max_consecutive_replies: 3,
  max_mentions_per_post: 10,
  unique_posts_mins: 5,
  editing_grace_period: 300,
  rate_limit_create_post: 5,
  rate_limit_create_topic: 15,
  max_topics_per_day: 20,
  max_personal_messages_per_day: 20,
  tagging_enabled: true,
  enable_badges: true,
  presence_enabled: true,
  solved_enabled: true,
  allow_solved_on_all_topics: true,
  chat_enabled: true,
  chat_allowed_groups: "1|2|11",
  direct_message_enabled_groups: "1|2|11",
  chat_maximum_message_length: 6000,
  chat_allowed_messages_for_other_trust_levels: 40,
};

export type SiteSettings = typeof defaultSiteSettings;

export function idsIn(list: string): number[] {
  return list.split("|").filter(Boolean).map(Number);
}
