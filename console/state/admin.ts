import { tracked } from "@glimmer/tracking";
import { FailureError } from "../../addon/client/failure";
import { createHost, Docent, type Host } from "../../addon/index";
import type { SignedPayload } from "../../protocol/session";
import { locale, t } from "../texts";
import { Router } from "./router";
import { leaveToSignIn, memberIdIn, renewAside } from "./sign-in";

/** With less time left than this, a change of page renews the token on the way. */
const RENEW_WITHIN_MS = 120_000;

/** The signed-in admin: what every page needs. */
export class Admin {
  /** Once in, the pages stay, whatever becomes of the session: they may hold unsaved work. */
  @tracked isAdmitted = false;

  readonly host: Host;
  readonly docent: Docent;
  readonly router = new Router(() => {
    if (this.isExpiring) leaveToSignIn();
    return this.isExpiring;
  });

  constructor(answer: SignedPayload) {
    const unused = [answer];
    this.host = createHost({
      locale,
      serverUrl: new URL("..", location.href).href.replace(/\/$/, ""),
      memberId: memberIdIn(answer),
      navigate: (path) => void open(path),
      async signIn() {
        const payload = unused.pop() ?? (await renewAside());
        if (payload) return payload;
        throw new FailureError({ code: "sign_in_failed", message: t("sign_in.expired") });
      },
    });
    this.docent = new Docent(this.host);
    void this.docent
      .start()
      .then(() => (this.isAdmitted = this.docent.session?.member.admin ?? false));
  }

  get isExpiring(): boolean {
    return Date.parse(this.docent.session?.expiresAt ?? "") - Date.now() < RENEW_WITHIN_MS;
  }

  get<Reply>(path: string): Promise<Reply> {
    return this.docent.api.json({ method: "GET", path: `admin/${path}` });
  }

  ask<Reply>(
    method: "POST" | "PUT" | "DELETE",
    path: string,
    body?: object,
    signal?: AbortSignal,
  ): Promise<Reply> {
    return this.docent.api.json({ method, path: `admin/${path}`, body, signal });
  }

  tell(method: "PUT" | "DELETE", path: string, body?: object): Promise<void> {
    return this.docent.api.send({ method, path: `admin/${path}`, body });
  }
}
