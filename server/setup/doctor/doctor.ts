import { blanking } from "../../secrets";
import { secretsOf } from "../../settings/environment";
import { type Locale, translate } from "../../texts";
import { checkBot, checkForum, checkKeys } from "./access";
import type { CheckName, DoctorParts, Finding, Outcome } from "./finding";
import { failed, reasonOf } from "./finding";
import { checkEmbeddings, checkModels } from "./models";
import { checkRights } from "./rights";
import { checkServer } from "./server";
import { checkSignIn } from "./sign-in";
import { checkTheme } from "./theme";
import { checkWebhook } from "./webhook";

interface Check {
  name: CheckName;
  /** Earlier checks, without which this one would only repeat their failure. */
  needs: CheckName[];
  run: (parts: DoctorParts) => Promise<Outcome[]>;
}

const CHECKS: Check[] = [
  { name: "forum", needs: [], run: checkForum },
  { name: "server", needs: [], run: checkServer },
  { name: "bot", needs: ["forum"], run: checkBot },
  { name: "keys", needs: ["forum"], run: checkKeys },
  { name: "rights", needs: ["bot"], run: checkRights },
  { name: "webhook", needs: ["server", "bot"], run: checkWebhook },
  { name: "sign_in", needs: ["server", "bot"], run: checkSignIn },
  { name: "theme", needs: ["forum"], run: checkTheme },
  { name: "model", needs: [], run: checkModels },
  { name: "embeddings", needs: [], run: checkEmbeddings },
];

async function outcomesOf(
  { run }: Check,
  needed: Promise<Outcome[]>[],
  parts: DoctorParts,
): Promise<Outcome[]> {
  const earlier = (await Promise.all(needed)).flat();
  if (earlier.some(({ status }) => status === "failed" || status === "skipped")) {
    return [{ status: "skipped", code: "skipped" }];
  }
  return run(parts).catch((error: unknown) => [failed("broke_off", { reason: reasonOf(error) })]);
}

/** Tries every link for real. It needs no admin key, and makes one paid call for each model. */
export async function runDoctor(parts: DoctorParts, locale: Locale = "en"): Promise<Finding[]> {
  const blank = blanking(secretsOf(parts.environment));
  const say = (key: string, values?: Outcome["values"]): string =>
    blank(translate(locale, `setup.${key}`, values));

  const running = new Map<CheckName, Promise<Outcome[]>>();
  for (const check of CHECKS) {
    const needed = check.needs.flatMap((name) => running.get(name) ?? []);
    running.set(check.name, outcomesOf(check, needed, parts));
  }
  const findings: Finding[] = [];
  for (const [check, outcomes] of running) {
    for (const { status, code, values } of await outcomes) {
      const title = say(`checks.${check}`);
      const message = say(`doctor.${code}.message`, values);
      const needsFix = status === "failed" || status === "warning";
      const fix = needsFix ? say(`doctor.${code}.fix`, values) : undefined;
      findings.push({ check, status, code, title, message, fix });
    }
  }
  return findings;
}
