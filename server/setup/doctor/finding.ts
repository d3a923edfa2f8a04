import type { ForumClient } from "../../discourse/forum-client";
import type { Log } from "../../log";
import type { Meter } from "../../models/meter";
import type { Environment } from "../../settings/environment";
import type { Settings } from "../../settings/settings";
import type { Store } from "../../store/store";

export type CheckName =
  | "forum"
  | "server"
  | "bot"
  | "keys"
  | "rights"
  | "webhook"
  | "sign_in"
  | "theme"
  | "model"
  | "embeddings";

/** `skipped` means that something it depends on failed. */
export type Status = "ok" | "warning" | "failed" | "skipped";

type Values = Record<string, string | number>;

/** What one check found. The code names its texts under `setup.doctor` in the locale files. */
export interface Outcome {
  status: Status;
  code: string;
  values?: Values;
}

/** An outcome in words, as plain text. */
export interface Finding {
  check: CheckName;
  status: Status;
  code: string;
  title: string;
  message: string;
  /** Present for a warning or a failure. */
  fix?: string;
}

export const ok = (code: string, values?: Values): Outcome => ({ status: "ok", code, values });

export function warning(code: string, values?: Values): Outcome {
  return { status: "warning", code, values };
}

export function failed(code: string, values?: Values): Outcome {
  return { status: "failed", code, values };
}

export function reasonOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  return error.cause instanceof Error ? reasonOf(error.cause) : error.message;
}

export interface DoctorParts {
  environment: Environment;
  settings: Pick<Settings, "current">;
  store: Store;
  meter: Meter;
  log: Log;
  forum: ForumClient;
  /** How long the forum may take to deliver a webhook. */
  webhookWaitMs?: number;
}
