import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { UsageError } from "../failure";
import type { Base } from "../services";
import { type Environment, parseEnvironment } from "../settings/environment";

export function environmentFile(): string {
  return resolve(process.env["DOCENT_ENV_FILE"] ?? "docent.env");
}

/** The process's variables, over those of the environment file. */
export function loadEnvironment(defaults: Record<string, string> = {}): Environment {
  const file = environmentFile();
  if (existsSync(file)) process.loadEnvFile(file);
  else if (process.env["DOCENT_ENV_FILE"]) throw new UsageError(`${file} does not exist.`);
  const environment = parseEnvironment({ ...defaults, ...process.env });
  return { ...environment, DOCENT_DATA: resolve(dirname(file), environment.DOCENT_DATA) };
}

/** Runs a command on the store, which needs no forum. */
export async function withBase(use: (base: Base) => Promise<void> | void): Promise<void> {
  const { openBase } = await import("../services");
  const base = await openBase(loadEnvironment());
  try {
    await use(base);
  } finally {
    await base.close();
  }
}
