import { expect, test } from "vitest";
import { randomFrom } from "../../../bench/search-setup";
import { normalised, quantised } from "../../../server/knowledge/index/quantise";
import { cosine } from "../../../server/knowledge/search/cosine";
import { SignCodes } from "../../../server/knowledge/engines/sign-codes";

const random = randomFrom(3);
const vectorOf = (length: number) => normalised(Array.from({ length }, () => random() - 0.5));
const near = (vector: Float32Array) =>
  normalised(vectorOf(vector.length).map((it, i) => vector[i]! + it / 2));

test.each([3, 100, 384, 3072])("the cosine of %i dimensions is the exact one", (length) => {
  const query = vectorOf(length);
  for (const other of [near(query), vectorOf(length), query.map((it) => -it)]) {
    const exact = query.reduce((sum, value, i) => sum + value * other[i]!, 0);
    expect(cosine(query, quantised(other))).toBeCloseTo(exact, 2);
  }
  expect(cosine(query, new Int8Array(length))).toBe(0);
});

test.each([100, 1536])(
  "codes of %i dimensions are found through replacements and a filter",
  (length) => {
    const codes = new SignCodes(new Float32Array(length));
    const wanted = new Map<number, Float32Array>();
    for (let step = 0; step < 3000; step++) {
      const id = Math.floor(random() * 1500);
      wanted.set(id, vectorOf(length));
      codes.set(id, id % 100, [vectorOf(length), wanted.get(id)!].map(quantised));
    }
    const everything = Array.from({ length: 100 }, (_, shelf) => shelf);
    for (const [id, vector] of [...wanted].slice(0, 20)) {
      expect(codes.nearest(near(vector), everything, 1)).toEqual([id]);
      codes.delete(id);
      wanted.delete(id);
      expect(codes.nearest(near(vector), everything, 50)).not.toContain(id);
    }
    const onShelf = [...wanted.keys()].filter((id) => id % 100 === 7);
    expect(codes.nearest(vectorOf(length), [7], 50).sort()).toEqual(onShelf.sort());
  },
);
