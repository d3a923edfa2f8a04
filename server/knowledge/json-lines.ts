import { open } from "node:fs/promises";
import type { z } from "zod";
import { UsageError } from "../failure";

/** A file with one JSON object a line. A fault names its line and cause. */
export async function* readJsonLines<T>(
  file: string,
  schema: z.ZodType<T>,
): AsyncGenerator<{ value: T; fail: (cause: string) => never }> {
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    throw new UsageError(
      `Cannot read ${file}: ${error.code === "ENOENT" ? "no such file" : error.message}`,
    );
  });
  try {
    if ((await handle.stat()).isDirectory())
      throw new UsageError(`${file} is a folder, not a file`);
    let count = 0;
    for await (const line of handle.readLines()) {
      const number = ++count;
      const fail = (cause: string): never => {
        throw new UsageError(`${file}, line ${number}: ${cause}`);
      };
      // Trimming also takes off a byte order mark.
      const text = line.trim();
      if (text === "") continue;
      if (text.includes("\0")) fail("this is not UTF-8 text");
      let json: unknown;
      try {
        json = JSON.parse(text);
      } catch (error) {
        fail(`each line must be one JSON object (${(error as Error).message})`);
      }
      const { data, error } = schema.safeParse(json);
      const faults = error?.issues.map(({ path, message }) => [...path, message].join(": "));
      yield { value: faults ? fail(faults.join("; ")) : (data as T), fail };
    }
  } finally {
    await handle.close();
  }
}
