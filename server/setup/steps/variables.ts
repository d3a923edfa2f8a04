import { randomBytes } from "node:crypto";
import type { Variables } from "../environment-file";
import type { Job } from "../job";
import { othersMayRead } from "../private-file";

export interface Secrets {
  connect: string;
  webhook: string;
}

const ADDRESSES = ["DISCOURSE_URL", "DOCENT_URL"];

const newSecret = (): string => randomBytes(32).toString("hex");

/** Plain HTTP straight to a port means that no proxy stands in front. */
function ownPortOf(serverUrl: string): string | undefined {
  const { protocol, port, pathname } = new URL(serverUrl);
  return protocol === "http:" && pathname === "/" ? port || undefined : undefined;
}

export function noteIfOverridden({ installation, plan }: Job, names: string[]): void {
  for (const name of names.filter((name) => installation.inherited[name] !== undefined)) {
    plan.note(`${name} is set in this shell, where it would hide the new value. Unset it after.`);
  }
}

/** Comes first, so that a run after an interruption gives the forum the same secrets. */
export function setUpVariables(job: Job, botUsername: string): Secrets {
  const { installation, journal, plan, serverUrl, serverUrls } = job;
  const { environment, variables, saved, file } = installation;
  const connect = environment.DOCENT_CONNECT_SECRET ?? newSecret();
  const webhook = environment.DOCENT_WEBHOOK_SECRET ?? newSecret();
  const wanted: Variables = {
    DISCOURSE_URL: job.admin.forum.url,
    DOCENT_URL: serverUrl,
    DOCENT_PORT: variables.DOCENT_PORT ?? ownPortOf(serverUrl),
    DOCENT_BOT_USERNAME: botUsername,
    DOCENT_CONNECT_SECRET: connect,
    DOCENT_WEBHOOK_SECRET: webhook,
  };
  const changed = Object.fromEntries(
    Object.entries(wanted).filter(([name, value]) => value !== variables[name]),
  );
  if (Object.keys(changed).length > 0) {
    noteIfOverridden(job, Object.keys(changed));
    // The next shell may lack what this one has.
    for (const name of ADDRESSES) if (saved[name] !== wanted[name]) changed[name] = wanted[name];
    plan.add(
      `Write ${Object.keys(changed).join(", ")} to ${file}, which only its owner may read.`,
      () => {
        journal.write({ serverUrls });
        installation.save(changed);
      },
    );
  } else if (othersMayRead(file)) {
    plan.add(`Let only its owner read ${file}.`, () => installation.save({}));
  }
  return { connect, webhook };
}

export function removeSecrets({ installation, plan }: Job): void {
  const names = ["DOCENT_CONNECT_SECRET", "DOCENT_WEBHOOK_SECRET"].filter(
    (name) => installation.variables[name] && installation.inherited[name] === undefined,
  );
  if (names.length === 0) return;
  plan.add(`Remove ${names.join(", ")} from ${installation.file}.`, () =>
    installation.save(Object.fromEntries(names.map((name) => [name, undefined]))),
  );
}
