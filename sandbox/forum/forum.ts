import type { ApiCall, Controls } from "./controls";
import { Limiter } from "./limiter";
import type * as Records from "./records";
import { defaultSiteSettings, type SiteSettings } from "./site-settings";
import { WebhookSender } from "./webhook-sender";

export interface ForumOptions {
  /** Shared by all API keys. Discourse's default is 60. */
  keyedCallsPerMinute?: number;
  /** Applies the per-address limits to loopback too, as if callers came from the internet. */
  limitLoopback?: boolean;
  settings?: Partial<SiteSettings>;
  now?: () => number;
}

/** Everything the sandbox forum knows. Changing a record here sends no webhook. */
export class Forum {
  /** Without a trailing slash. Set once the port is known. */
  url = "http://127.0.0.1";
  keyedCallsPerMinute: number;
  limitLoopback: boolean;
  readonly now: () => number;
  readonly settings: SiteSettings;

  readonly users = new Map<number, Records.User>();
  readonly usersByName = new Map<string, Records.User>();
  readonly groups = new Map<number, Records.Group>();
  readonly categories = new Map<number, Records.Category>();
  readonly topics = new Map<number, Records.Topic>();
  readonly posts = new Map<number, Records.Post>();
  readonly channels = new Map<number, Records.Channel>();
  readonly messages = new Map<number, Records.Message>();
  readonly threads = new Map<number, Records.Thread>();
  readonly apiKeys = new Map<number, Records.ApiKey>();
  readonly webhooks = new Map<number, Records.Webhook>();
  readonly uploads = new Map<number, Records.Upload>();
  readonly userFields = new Map<number, Records.UserField>();
  readonly badges = new Map<number, Records.Badge>();
  readonly userBadges: Records.UserBadge[] = [];
  readonly notifications: Records.Notification[] = [];
  /** User ids by session cookie. */
  readonly sessions = new Map<string, number>();
  /** By presence channel, then by user and client. */
  readonly presence = new Map<string, Map<string, { userId: number; until: number }>>();

  readonly calls: ApiCall[] = [];
  readonly controls: Controls = {};
  readonly limiter: Limiter;
  readonly sender = new WebhookSender(this);

  private readonly lastIds = new Map<string, number>();

  constructor(options: ForumOptions = {}) {
    this.keyedCallsPerMinute = options.keyedCallsPerMinute ?? 60;
    this.limitLoopback = options.limitLoopback ?? false;
    this.now = options.now ?? Date.now;
    this.settings = { ...defaultSiteSettings, ...options.settings };
    this.limiter = new Limiter(this.now);
  }

  /** The next id of a kind of record, or `chosen`, which later ids then follow. */
  nextId(kind: string, chosen?: number): number {
    const last = this.lastId(kind);
    const id = chosen ?? last + 1;
    this.lastIds.set(kind, Math.max(last, id));
    return id;
  }

  lastId(kind: string): number {
    return this.lastIds.get(kind) ?? 0;
  }

  timestamp(): string {
    return new Date(this.now()).toISOString();
  }

  userNamed(username: string): Records.User | undefined {
    return this.usersByName.get(username.toLowerCase());
  }

  groupNamed(name: string): Records.Group | undefined {
    return [...this.groups.values()].find(
      (group) => group.name.toLowerCase() === name.toLowerCase(),
    );
  }

  usersWithIds(ids: Iterable<number>): Records.User[] {
    return [...ids].flatMap((id) => this.users.get(id) ?? []);
  }

  categoryOf({ categoryId }: { categoryId: number | null }): Records.Category | undefined {
    return categoryId === null ? undefined : this.categories.get(categoryId);
  }
}
