// A setting goes by a dotted name, such as `access.low.groups`.

export type Plain = Record<string, unknown>;

export const isPlain = (value: unknown): value is Plain =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function valueAt(values: object, name: string): unknown {
  return name
    .split(".")
    .reduce<unknown>((node, key) => new Map(Object.entries(node ?? {})).get(key), values);
}

/** `a.b` and 1 become `{ a: { b: 1 } }`. */
export function patchOf(name: string, value: unknown): Plain {
  return name.split(".").reduceRight((inner, key) => ({ [key]: inner }), value) as Plain;
}
