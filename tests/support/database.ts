import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Client } from "pg";
import { onTestFinished } from "vitest";

/** Suites that open their store with `newStorage` run once on each engine. */
export const engine = process.env["DOCENT_TEST_ENGINE"] === "postgres" ? "postgres" : "sqlite";

async function administer(server: string, statement: string) {
  const client = new Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

export async function newDatabase(server = process.env["DOCENT_TEST_DATABASE_URL"]!) {
  const name = `docent_test_${randomUUID().replaceAll("-", "")}`;
  await administer(server, `create database ${name}`);
  const url = new URL(server);
  url.pathname = name;
  return { url: url.href, drop: () => administer(server, `drop database ${name} with (force)`) };
}

/** The variables of an empty installation, on the engine under test. */
export async function newStorage() {
  const folder = await mkdtemp(join(tmpdir(), "docent-test-"));
  const database = engine === "postgres" ? await newDatabase() : undefined;
  return {
    folder,
    variables: { DOCENT_DATA: folder, ...(database && { DATABASE_URL: database.url }) },
    async remove() {
      await rm(folder, { recursive: true });
      await database?.drop();
    },
  };
}

export async function temporaryStorage() {
  const storage = await newStorage();
  onTestFinished(() => storage.remove());
  return storage.variables;
}
