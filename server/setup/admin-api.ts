import { z } from "zod";
import { type Call, ForumClient, undefinedIfDenied } from "../discourse/forum-client";
import { UsageError } from "../failure";
import type { Environment } from "../settings/environment";

export interface AdminKey {
  key: string;
  username: string;
}

/** By name, as text. A setting of a plugin that the forum lacks is absent. */
export type SiteSettings = Partial<Record<string, string>>;

export const basicInfo = z.object({ title: z.string(), locale: z.string().optional() });

const currentUser = z.object({ current_user: z.object({ admin: z.boolean() }) });
const siteSettings = z.object({
  site_settings: z.array(z.object({ setting: z.string(), value: z.coerce.string() })),
});

/** The forum, as an admin. The key lives in this object and nowhere else. */
export class Admin {
  private constructor(
    readonly forum: ForumClient,
    private readonly as: AdminKey,
    /** The forum's own language. */
    readonly locale: string,
  ) {}

  static async connect(url: string, environment: Environment, as: AdminKey): Promise<Admin> {
    const forum = new ForumClient(url, environment);
    const { locale = "en" } = await forum
      .get("/site/basic-info.json", basicInfo, { as: "visitor", priority: "reply" })
      .catch((error: Error) => {
        throw new UsageError(`No Discourse forum answers at ${url}.\n${error.message}`);
      });
    const admin = new Admin(forum, as, locale);
    if ((await admin.find("/session/current.json", currentUser))?.current_user.admin) return admin;
    throw new UsageError(
      `The forum does not take that key as one of an admin named ${as.username}. Make a key at ` +
        `${url}/admin/api/keys with the user level "All users" and the scope "Global", or name ` +
        "the key's admin with --admin-username.",
    );
  }

  get<T>(path: string, schema: z.ZodType<T>, query?: Call["query"]): Promise<T> {
    return this.forum.get(path, schema, { as: this.as, priority: "reply", query });
  }

  find<T>(path: string, schema: z.ZodType<T>): Promise<T | undefined> {
    return this.get(path, schema).catch(undefinedIfDenied);
  }

  create<T>(path: string, schema: z.ZodType<T>, body: object): Promise<T> {
    return this.forum.request("POST", path, schema, { as: this.as, priority: "reply", body });
  }

  async send(method: "POST" | "PUT" | "DELETE", path: string, body?: object): Promise<void> {
    await this.forum.request(method, path, z.unknown(), { as: this.as, priority: "reply", body });
  }

  async readSiteSettings(names: string[]): Promise<SiteSettings> {
    const reply = await this.get("/admin/site_settings.json", siteSettings, { "names[]": names });
    return Object.fromEntries(reply.site_settings.map(({ setting, value }) => [setting, value]));
  }

  writeSiteSetting(name: string, value: string): Promise<void> {
    return this.send("PUT", `/admin/site_settings/${name}.json`, { [name]: value });
  }
}
