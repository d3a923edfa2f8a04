/** A statement takes only so many parameters. */
const ROWS = 200;

export async function inBatches<Row, Result>(
  rows: Row[],
  statement: (rows: Row[]) => { execute(): Promise<Result[]> },
): Promise<Result[]> {
  const results: Result[] = [];
  for (let from = 0; from < rows.length; from += ROWS) {
    results.push(...(await statement(rows.slice(from, from + ROWS)).execute()));
  }
  return results;
}
