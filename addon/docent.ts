import { tracked } from "@glimmer/tracking";
import type { ForumLocation, Session } from "../protocol/session";
import { Api } from "./client/api";
import type { Failure } from "./client/failure";
import { loadDeferred } from "./deferred-loader";
import type { Host } from "./host";
import { recallButtonHidden, rememberButtonHidden } from "./state/memory";
import { PanelState, type PostReference } from "./state/panel";

export interface OpenOptions {
  /** Put into the input, ahead of any draft. */
  question?: string;
  /** Ask the question at once. Default: false, so that the member decides what is sent. */
  send?: boolean;
  /** The post that the next question is about. */
  post?: PostReference;
}

/** One member's Docent on one page. Components share it, and scripts drive it. */
export class Docent {
  @tracked isButtonHidden: boolean;

  readonly host: Host;
  /** @internal */
  readonly api: Api;
  /** @internal */
  readonly panel: PanelState;
  #started: Promise<void> | undefined;

  constructor(host: Host) {
    this.host = host;
    this.api = new Api(host);
    this.panel = new PanelState(this.api);
    this.isButtonHidden = recallButtonHidden(host);
  }

  /** Undefined until sign-in succeeds. */
  get session(): Session | undefined {
    return this.api.session;
  }

  /** Why sign-in failed, until it succeeds. */
  get connectionFailure(): Failure | undefined {
    return this.api.signInFailure;
  }

  /** Whether the member may ask. */
  get hasAccess(): boolean {
    return this.session?.access ?? false;
  }

  get isAdmin(): boolean {
    return this.session?.member.admin ?? false;
  }

  get isOpen(): boolean {
    return this.panel.isOpen;
  }

  get botName(): string {
    return this.session?.bot.name || this.host.translate("panel.default_name");
  }

  /** Signs in, once, and reopens a panel that a reload closed. Components call it; it never fails. */
  start(): Promise<void> {
    return (this.#started ??= this.connect().then(async () => {
      if (!this.hasAccess) return;
      if (this.panel.wasOpen) await this.panel.open();
      // A tab that holds a conversation has had the panel open, so this is in the browser's cache.
      else if (this.panel.conversation.id) void loadDeferred(this.host);
    }));
  }

  /** Tries to sign in, as after the server was down. */
  connect = async (): Promise<void> => {
    await this.api.signIn().catch(() => undefined);
  };

  /** With `send`, resolves when the answer has ended. */
  open = async ({ question, send = false, post }: OpenOptions = {}): Promise<void> => {
    const { panel } = this;
    if (!this.session) await this.connect();
    panel.focus();
    const opening = panel.open();
    if (post) panel.post = post;
    await opening;
    if (!question) return;
    if (send && this.hasAccess) await panel.ask(question);
    else panel.prefill(question);
  };

  close = (): void => this.panel.close();

  /** Goes to the member's chat or private message with the bot, creating it if need be. */
  async visitQuickChat(): Promise<void> {
    await this.#visit("quick-chat");
  }

  /** Sends the open conversation to staff, and goes to that private message. */
  async handOver(): Promise<void> {
    await this.#visit(`conversations/${this.panel.conversation.id}/handover`);
  }

  async setOptedOut(optedOut: boolean): Promise<void> {
    await this.api.send({ method: "PUT", path: "preferences", body: { optedOut } });
    if (this.session) this.api.session = { ...this.session, optedOut };
  }

  setButtonHidden(isHidden: boolean): void {
    this.isButtonHidden = isHidden;
    rememberButtonHidden(this.host, isHidden);
  }

  async #visit(path: string): Promise<void> {
    const location = await this.api.json<ForumLocation>({ method: "POST", path });
    this.host.navigate(location.path);
  }
}
