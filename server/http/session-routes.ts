import { Hono } from "hono";
import { signedPayload } from "../../protocol/requests";
import type { Session } from "../../protocol/session";
import type { Member } from "../access/audience";
import { ADMINS } from "../access/groups";
import type { Quotas } from "../access/quotas";
import { tierOf } from "../access/tiers";
import type { Answering } from "../answers/answering";
import { MAX_QUESTION_LENGTH } from "../answers/question";
import type { Settings } from "../settings/settings";
import { bodyOf } from "./requests";
import type { SignIn } from "./sign-in";

interface Parts extends Pick<Answering, "bot" | "models"> {
  signIn: SignIn;
  settings: Settings;
  quotas: Quotas;
  /** Resolves once the forum's group names are known. */
  ready: () => Promise<void>;
  standingOf: (
    member: Member,
  ) => Promise<Pick<Session, "canHandOver" | "optedOut" | "autoReplyCategories">>;
}

export function sessionRoutes({
  signIn,
  settings,
  quotas,
  bot,
  models,
  ready,
  standingOf,
}: Parts): Hono {
  return new Hono()
    .post("/request", (c) => c.json(signIn.request()))
    .post("/", async (c) => {
      const payload = await bodyOf(c, signedPayload);
      await ready();
      const { token, expiresAt, member } = await signIn.complete(payload);
      const { access, panel, paused, tools } = settings.current;
      const tier = tierOf(member, access);
      const model = models.forTier(tier ?? "low");
      return c.json<Session>({
        token,
        expiresAt: new Date(expiresAt).toISOString(),
        member: { id: member.id, username: member.username, admin: member.groups.includes(ADMINS) },
        access: tier !== undefined && !paused,
        paused,
        quota: tier && (await quotas.balance(member.id, tier)),
        bot: bot.current,
        provider: model?.provider ?? null,
        quickChat: panel.opens,
        greeting: panel.greeting,
        starters: panel.starters,
        canSeePictures: model?.mode === "agent" && tools.attachments,
        maxQuestionLength: MAX_QUESTION_LENGTH,
        ...(await standingOf(member)),
      });
    });
}
