import { z } from "zod";
import { UsageError } from "../../failure";
import type { Admin } from "../admin-api";

const asText = z
  .unknown()
  .transform((it) => (typeof it === "string" ? it : JSON.stringify(it ?? "")));
const setting = z.object({ setting: z.string(), value: asText, default: asText });
const textPage = z.object({
  site_texts: z.array(z.object({ id: z.string(), value: z.string() })),
  extras: z.object({ has_more: z.boolean().optional() }).optional(),
});

const PREFIX = "chatbot_";

/** The plugin's settings, by name without `chatbot_`. It notes which of them were looked at. */
export class OldSettings {
  readonly #byName: Map<string, z.infer<typeof setting>>;
  readonly #used = new Set<string>();

  constructor(settings: z.infer<typeof setting>[]) {
    // Its tools were called functions until August 2026.
    const nameOf = (full: string): string =>
      full.slice(PREFIX.length).replace("function_", "tool_");
    this.#byName = new Map(settings.map((it) => [nameOf(it.setting), it]));
  }

  has(name: string): boolean {
    return this.#byName.has(name);
  }

  /** Reads it without counting it as carried over. */
  peek(name: string): string {
    return this.#byName.get(name)?.value.trim() ?? "";
  }

  text(name: string): string {
    this.#used.add(name);
    return this.peek(name);
  }

  list(name: string): string[] {
    return this.text(name).split("|").filter(Boolean);
  }

  isChanged(name: string): boolean {
    const found = this.#byName.get(name);
    return found?.value !== found?.default;
  }

  /** The full names of those that an admin changed and nothing has read. */
  leftOver(): string[] {
    const left = [...this.#byName].filter(
      ([name]) => this.isChanged(name) && !this.#used.has(name),
    );
    return left.map(([, { setting }]) => setting);
  }
}

export async function readOldSettings(admin: Admin): Promise<OldSettings> {
  const reply = z.object({ site_settings: z.array(setting) });
  const query = { plugin: "discourse-chatbot" };
  const { site_settings } = await admin.get("/admin/site_settings.json", reply, query);
  const own = site_settings.filter((it) => it.setting.startsWith(PREFIX));
  if (own.length > 0) return new OldSettings(own);
  throw new UsageError(
    "The forum has no discourse-chatbot. Its settings can be read only while it is installed.",
  );
}

/** The plugin's texts that an admin has rewritten, in the forum's language, by key. */
export async function readOldTexts(admin: Admin): Promise<Map<string, string>> {
  const texts = new Map<string, string>();
  for (let page = 0; ; page += 1) {
    const query = { overridden: true, locale: admin.locale, q: "chatbot", page };
    const reply = await admin.get("/admin/customize/site_texts.json", textPage, query);
    for (const { id, value } of reply.site_texts) if (id.includes("chatbot.")) texts.set(id, value);
    if (!reply.extras?.has_more) return texts;
  }
}

/** Undefined if the category is gone. */
export async function readCategoryPrompt(admin: Admin, id: string): Promise<string | undefined> {
  const fields = z.object({ chatbot_auto_response_additional_prompt: z.string().nullish() });
  const reply = z.object({ category: z.object({ custom_fields: fields.nullish() }) });
  const found = await admin.find(`/c/${Number(id)}/show.json`, reply);
  return found && (found.category.custom_fields?.chatbot_auto_response_additional_prompt ?? "");
}

export async function readGroupNames(admin: Admin): Promise<Map<number, string>> {
  const reply = z.object({ groups: z.array(z.object({ id: z.int(), name: z.string() })) });
  return new Map((await admin.get("/site.json", reply)).groups.map(({ id, name }) => [id, name]));
}
