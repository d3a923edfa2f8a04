import { expect, test } from "vitest";
import { addGroup } from "../../../sandbox/forum";
import { planImport } from "../../../server/setup/import/import";
import { said } from "./harness";
import { openSandbox } from "./sandbox";

const DEFAULTS = {
  enabled: "true",
  quota_basis: "queries",
  quota_low_trust: "10",
  quota_high_trust: "100",
  max_look_behind: "5",
  permitted_all_categories: "true",
  open_ai_model_low_trust: "gpt-4.1-mini",
  tools_low_trust: "calculate|remaining_bot_quota|local_forum_search",
};

/** A forum with the plugin, in which an admin has changed these settings. */
async function withPlugin(changed: Record<string, string>) {
  const sandbox = await openSandbox();
  const { host, forum, pluginSettings } = sandbox;
  const defaults = new Map(Object.entries(DEFAULTS));
  for (const [name, value] of Object.entries({ ...DEFAULTS, ...changed })) {
    const setting = { setting: `chatbot_${name}`, value, default: defaults.get(name) ?? "" };
    pluginSettings.push({ plugin: "discourse-chatbot", ...setting });
  }
  async function run(consent = false) {
    const options = { forumUrl: forum.url, mayCopy: () => consent };
    const plan = await planImport(host.installation(), host.adminKey, options);
    await plan.apply();
    const { variables } = host.installation();
    const output = [...said(plan), ...plan.notes].join("\n");
    return { plan, output, variables, settings: await host.installation().readSettings() };
  }
  return { ...sandbox, run };
}

test("a forum without the plugin gets a clear message", async () => {
  const { host, forum } = await openSandbox();
  const options = { forumUrl: forum.url, mayCopy: () => false };
  await expect(planImport(host.installation(), host.adminKey, options)).rejects.toThrow(
    /installed/,
  );
});

test("settings, category prompts and texts are carried over, once", async () => {
  const { state, textOverrides, run, writes } = await withPlugin({
    low_trust_groups: "11|41|999",
    high_trust_groups: "41",
    tools_high_trust: "wikipedia|paint_picture|user_information|weather",
    auto_respond_categories: "4|3|77",
    permitted_all_categories: "false",
    permitted_categories: "4",
    quick_access_talk_button: "personal message",
    escalate_to_staff_groups: "2",
    escalate_to_staff_cool_down_period: "2",
    embeddings_enabled: "true",
    forum_search_function_reranking_strategy: "tag_promotion",
    forum_search_function_reranking_tags: "How-To",
    max_look_behind: "40",
    strip_quotes: "false",
  });
  addGroup(state, { name: "customers" });
  state.groups.get(11)!.name = "vertrauensstufe_1";
  state.categories.get(4)!.customFields = { chatbot_auto_response_additional_prompt: "Greet me." };
  for (let i = 0; i < 60; i += 1)
    textOverrides.push({ locale: "en", id: `chatbot.x${i}`, value: "" });
  textOverrides.push({
    locale: "en",
    id: "chatbot.prompt.system.rag.open",
    value: "Be a pirate. It is %{current_date_time}. Say arr.",
  });

  const { settings, output } = await run();
  expect(settings).toMatchObject({
    access: {
      low: { groups: ["trust_level_1", "customers"], weeklyQuestions: 10 },
      medium: { groups: [] },
      high: { groups: ["staff", "customers"], weeklyQuestions: 100 },
    },
    panel: { opens: "pm" },
    prompts: { public: "Be a pirate. Say arr." },
    knowledge: { boostTags: ["how-to"] },
    tools: { high: expect.not.arrayContaining(["*"]), wikipedia: true, userFields: false },
    replies: {
      categories: [4],
      lookBehind: 10,
      handOver: { groups: ["moderators"], coolDownHours: 48 },
    },
  });
  expect(settings.replies.autoReply).toEqual({
    3: { mode: "always", prompt: "", persona: "" },
    4: { mode: "always", prompt: "Greet me.", persona: "" },
  });
  for (const left of ["max_look_behind does not fit", "chatbot_strip_quotes", "x59", "weather"]) {
    expect(output).toContain(left);
  }
  expect([said((await run()).plan), writes()]).toEqual([[], []]);
});

test("token quotas, alerts and blocked questions are carried over", async () => {
  const { run } = await withPlugin({
    low_trust_groups: "10",
    quota_basis: "tokens",
    quota_low_trust: "50000",
    quota_reach_escalation_groups: "1",
    blocked_questions_enabled: "true",
    blocked_question_examples: '[{"category":"Sport","example_question":"Who will win?"}]',
  });
  expect((await run()).settings).toMatchObject({
    access: { unit: "tokens", low: { weeklyTokens: 50_000 }, tellStaff: true },
    replies: { alertGroups: ["admins"] },
    agent: { blocked: { examples: ["Who will win?"] } },
  });
});

const WITH_KEYS = { low_trust_groups: "11", open_ai_token: "sk-old", serp_api_key: "serp-old" };

test("keys are copied only with consent, and never shown", async () => {
  const { run } = await withPlugin({ ...WITH_KEYS, request_temperature: "30" });
  const refused = await run(false);
  expect([refused.variables.OPENAI_API_KEY, refused.settings.models.low]).toEqual([undefined, {}]);
  const agreed = await run(true);
  expect(agreed.variables).toMatchObject({ OPENAI_API_KEY: "sk-old", SERPAPI_KEY: "serp-old" });
  expect(agreed.settings.models).toMatchObject({
    low: { model: "gpt-4.1-mini" },
    parameters: { temperature: 0.3 },
  });
  expect(refused.output + agreed.output).not.toContain("-old");
});

test("a key that is already there is neither replaced nor sent to the plugin's proxy", async () => {
  const proxy = { open_ai_model_custom_url_low_trust: "https://proxy.example.com" };
  const { run, host } = await withPlugin({ ...WITH_KEYS, ...proxy });
  host.installation().save({ OPENAI_API_KEY: "sk-mine" });
  const { variables, settings } = await run(true);
  expect([variables.OPENAI_API_KEY, variables.OPENAI_BASE_URL]).toEqual(["sk-mine", undefined]);
  expect(settings.models.low).toEqual({});
});

test("an Azure address becomes an endpoint and a deployment", async () => {
  const { run } = await withPlugin({
    ...WITH_KEYS,
    open_ai_model_custom_api_type: "azure",
    open_ai_model_custom_url_low_trust: "https://azure.example.com/openai/deployments/helper/",
  });
  const { variables, settings } = await run(true);
  expect(variables.AZURE_OPENAI_ENDPOINT).toBe("https://azure.example.com");
  expect([variables.OPENAI_API_KEY, settings.models.low.model]).toEqual([undefined, "helper"]);
});
