import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../failure";
import type { Environment } from "../settings/environment";
import { readVariables } from "../setup/environment-file";
import { Installation } from "../setup/installation";

const environmentFile = (): string => resolve(process.env["DOCENT_ENV_FILE"] ?? "docent.env");

/** For a command that may have to write the environment file. */
export function openInstallation(): Installation {
  return new Installation(environmentFile(), { ...process.env });
}

/** The file's variables join the process's, where libraries and admins' own tools look for them. */
export function loadInstallation(defaults?: Record<string, string>): Installation {
  const file = environmentFile();
  if (process.env["DOCENT_ENV_FILE"] && !existsSync(file)) {
    throw new UsageError(`${file} does not exist.`);
  }
  for (const [name, value] of Object.entries(readVariables(file))) process.env[name] ??= value;
  return new Installation(file, { ...defaults, ...process.env });
}

export function loadEnvironment(defaults?: Record<string, string>): Environment {
  return loadInstallation(defaults).environment;
}
