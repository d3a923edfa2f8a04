import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import type { SignedPayload } from "../../protocol/session";
import type { Member } from "../access/audience";
import type { ForumMap } from "../access/forum-map";
import { ADMINS } from "../access/groups";
import { type Members, MEMBERSHIP_MS } from "../access/members";
import { isSigned, sign } from "../discourse/signature";
import { Failure } from "../failure";
import type { Store } from "../store/store";

const NONCE_MS = 120_000;

// Our own request is signed with the same secret; only the forum's answer has `external_id`.
const forumAnswer = z.object({
  nonce: z.string().regex(/^\d+\.\w+$/),
  external_id: z
    .string()
    .regex(/^-?\d+$/)
    .transform(Number),
  username: z.string().min(1),
  groups: z.string().default(""),
  admin: z.stringbool().default(false),
  failed: z.undefined().optional(),
});

interface Parts {
  store: Store;
  map: ForumMap;
  members: Members;
  secret: string | undefined;
  /** Our public address. The forum picks the secret by its host. */
  returnUrl: string;
  now?: () => number;
}

const hashOf = (token: string): string => createHash("sha256").update(token).digest("hex");

/** Turns the forum's DiscourseConnect answer into a short-lived bearer token. */
export class SignIn {
  readonly #now: () => number;

  constructor(private readonly parts: Parts) {
    this.#now = parts.now ?? (() => Date.now());
  }

  /** The nonce carries its own expiry, so that a stranger's request stores nothing. */
  request(returnUrl = this.parts.returnUrl): SignedPayload {
    const nonce = `${this.#now() + NONCE_MS}.${randomBytes(16).toString("hex")}`;
    const fields = new URLSearchParams({ nonce, return_sso_url: returnUrl });
    const sso = Buffer.from(fields.toString()).toString("base64");
    return { sso, sig: sign(sso, this.#secret()) };
  }

  async complete(
    payload: SignedPayload,
  ): Promise<{ token: string; expiresAt: number; member: Member }> {
    const { store, map, members } = this.parts;
    const answer = await this.#accept(payload);
    const groups = answer.groups
      .split(",")
      .filter(Boolean)
      .map((name) => map.groupNamed(name));
    const member: Member = {
      id: answer.external_id,
      username: answer.username,
      groups: [...groups.filter((group) => group !== ADMINS), ...(answer.admin ? [ADMINS] : [])],
    };
    const token = randomBytes(32).toString("base64url");
    // Counted from the request, so that holding an answer back gains no time.
    const issuedAt = parseInt(answer.nonce) - NONCE_MS;
    const expiresAt = issuedAt + MEMBERSHIP_MS;
    await store.db
      .insertInto("sessions")
      .values({
        token_hash: hashOf(token),
        member_id: member.id,
        member: JSON.stringify(member),
        expires_at: expiresAt,
      })
      .execute();
    members.remember(member, issuedAt);
    return { token, expiresAt, member };
  }

  async memberOf(token: string): Promise<Member> {
    const { member } = await this.parts.store.db
      .selectFrom("sessions")
      .select("member")
      .where("token_hash", "=", hashOf(token))
      .where("expires_at", ">", this.#now())
      .executeTakeFirstOrThrow(() => new Failure("unauthorized"));
    return JSON.parse(member) as Member;
  }

  /** Ends one member's sessions, or everyone's. Browsers sign in again silently. */
  async revoke(memberId?: number): Promise<void> {
    const all = this.parts.store.db.deleteFrom("sessions");
    await (memberId === undefined ? all : all.where("member_id", "=", memberId)).execute();
  }

  async #accept({ sso, sig }: SignedPayload): Promise<z.infer<typeof forumAnswer>> {
    const fields = new URLSearchParams(Buffer.from(sso, "base64").toString());
    const answer = forumAnswer.safeParse(Object.fromEntries(fields)).data;
    if (!answer || !isSigned(sso, sig, this.#secret())) throw new Failure("unauthorized");
    const expiresAt = parseInt(answer.nonce);
    if (expiresAt <= this.#now()) throw new Failure("unauthorized");
    await this.parts.store.db
      .insertInto("used_nonces")
      .values({ nonce: answer.nonce, expires_at: expiresAt })
      .onConflict((conflict) => conflict.doNothing())
      .returning("nonce")
      .executeTakeFirstOrThrow(() => new Failure("unauthorized"));
    return answer;
  }

  #secret(): string {
    if (this.parts.secret) return this.parts.secret;
    throw new Failure("internal", { cause: "DOCENT_CONNECT_SECRET is not set" });
  }
}
