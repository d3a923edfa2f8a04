import type { HonoRequest } from "hono";
import { badRequest } from "../errors";

type Values = Record<string, unknown>;

function isRecord(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A request's query and body together, read as loosely as Rails reads them. */
export class Params {
  constructor(readonly values: Values) {}

  has(name: string): boolean {
    return this.values[name] !== undefined;
  }

  text(name: string): string | undefined {
    const value = this.values[name];
    const scalar = typeof value === "number" || typeof value === "boolean";
    return typeof value === "string" ? value : scalar ? String(value) : undefined;
  }

  required(name: string): string {
    const text = this.text(name);
    if (!text?.trim()) throw badRequest(`This parameter is missing or empty: ${name}`);
    return text;
  }

  number(name: string): number | undefined {
    const number = Number.parseInt(this.text(name) ?? "");
    return Number.isNaN(number) ? undefined : number;
  }

  flag(name: string): boolean | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : text === "true" || text === "1";
  }

  /** An array, or text separated by commas. */
  list(name: string): string[] {
    const value = this.values[name];
    const items = Array.isArray(value) ? value.map(String) : (this.text(name)?.split(",") ?? []);
    return items.map((item) => item.trim()).filter(Boolean);
  }

  ids(name: string): number[] {
    return this.list(name).map(Number);
  }

  nested(name: string): Params {
    const value = this.values[name];
    return new Params(isRecord(value) ? value : {});
  }

  records(name: string): Params[] {
    const value = this.values[name];
    return Array.isArray(value) ? value.filter(isRecord).map((item) => new Params(item)) : [];
  }
}

export async function readParams(request: HonoRequest, query: URLSearchParams): Promise<Params> {
  const values: Values = {};
  const type = request.header("Content-Type") ?? "";
  for (const [name, value] of query) assign(values, name, value);
  try {
    if (type.includes("form")) {
      for (const [name, value] of await request.formData()) assign(values, name, value);
    } else if (type.includes("json")) {
      const body: unknown = JSON.parse((await request.text()) || "{}");
      if (isRecord(body)) return new Params({ ...body, ...values });
    }
  } catch {
    throw badRequest("The request's body could not be read.");
  }
  return new Params(values);
}

/** Follows names such as `post[raw]` and `post_ids[]`. */
function assign(values: Values, name: string, value: unknown): void {
  const path = name.match(/[^[\]]+/g) ?? [];
  const last = path.pop() ?? "";
  let parent = values;
  for (const key of path) {
    const child = Object.hasOwn(parent, key) ? parent[key] : undefined;
    parent = parent[key] = isRecord(child) ? child : {};
  }
  const earlier = parent[last];
  if (!name.endsWith("[]")) parent[last] = value;
  else if (Array.isArray(earlier)) earlier.push(value);
  else parent[last] = [value];
}
