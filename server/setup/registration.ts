import { randomBytes } from "node:crypto";
import { z } from "zod";
import { UsageError } from "../failure";
import { type Account, findAccount } from "./bot-account";
import type { Job } from "./job";

export const BOT_NAME = "Docent";

const userField = z.object({
  id: z.int(),
  name: z.string(),
  required: z.boolean(),
  field_type: z.string(),
  options: z.array(z.string()).default([]),
});
const site = z.object({ user_fields: z.array(userField).default([]) });
const outcome = z.object({
  success: z.boolean(),
  active: z.boolean().optional(),
  message: z.string().optional(),
  errors: z.object({ email: z.unknown().optional() }).optional(),
});

function answerTo({ field_type, options }: z.infer<typeof userField>): string {
  return field_type === "confirm" ? "true" : (options[0] ?? BOT_NAME);
}

function refusal({ success, message, errors }: z.infer<typeof outcome>): UsageError {
  // The forum passes a taken address off as a success, so as not to reveal it.
  const reason = success ? "Its email address is taken." : message;
  const hint = success || errors?.email ? " Give another address with --bot-email." : "";
  return new UsageError(`The forum refused the account. ${reason}${hint}`);
}

interface Registration {
  /** For the plan: what goes into the fields that the forum requires, if any. */
  remark: string;
  register: (username: string, email: string) => Promise<Account>;
}

/** Refuses now, before anything has changed, if the forum would refuse later. */
export async function prepareRegistration(job: Job): Promise<Registration> {
  const { admin } = job;
  if (job.site.allow_new_registrations === "false") {
    throw new UsageError(
      "The site setting allow_new_registrations is off, which stops admins from creating accounts " +
        "too. Turn it on until setup is done; with invite_only on, nobody else can sign up.",
    );
  }
  const fields = (await admin.get("/site.json", site)).user_fields.filter((it) => it.required);
  const answers = fields.map((field) => `${field.name}: ${answerTo(field)}`);

  async function register(username: string, email: string): Promise<Account> {
    const created = await admin.create("/users.json", outcome, {
      username,
      name: BOT_NAME,
      email,
      // Nobody needs it, so nobody learns it.
      password: randomBytes(32).toString("base64url"),
      invite_code: job.site.invite_code || undefined,
      user_fields: Object.fromEntries(fields.map((field) => [field.id, answerTo(field)])),
      active: true,
      approved: true,
    });
    const account = created.success && created.active && (await findAccount(job, username));
    if (!account) throw refusal(created);
    return account;
  }

  const remark = fields.length > 0 ? ` Its required fields will be ${answers.join("; ")}.` : "";
  return { remark, register };
}
