import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { promisify } from "node:util";
import { sql } from "kysely";
import { UsageError } from "../failure";
import { SCHEMA } from "./postgres-connection";
import type { Store } from "./store";

async function dump(address: string, file: string): Promise<void> {
  // Other users of the machine can read a command's arguments.
  const url = new URL(address);
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password);
  url.password = "";
  url.search = url.search.replace(/(?<=[?&])password=[^&]*&?/, "");
  const flags = ["--format=custom", `--schema=${SCHEMA}`, "--extension=vector", "--no-password"];
  const env = { ...process.env, ...(password && { PGPASSWORD: password }) };
  await promisify(execFile)("pg_dump", [...flags, `--file=${file}`, url.href], { env });
}

/** Writes the store as it is at one moment, while it stays in use. A failure leaves no file. */
export async function backUp({ db, engine, address }: Store, file: string): Promise<void> {
  if (existsSync(file)) throw new UsageError(`${file} already exists. Choose another name.`);
  const partial = `${file}.partial`;
  try {
    const handle = await open(partial, "w", 0o600);
    try {
      if (engine === "postgres") await dump(address, partial);
      else await sql`vacuum into ${partial}`.execute(db);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    const { message, syscall, stderr } = error as Error & { syscall?: string; stderr?: string };
    const reason = syscall === "spawn pg_dump" ? "pg_dump is not on PATH" : stderr || message;
    throw new UsageError(`No backup was written: ${reason}`);
  }
}
