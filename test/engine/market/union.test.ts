import fc from "fast-check";
import { expect, test } from "vitest";
import { unionOfTimes } from "#engine/market/union";

const rising = (times) => Float64Array.from(new Set(times)).sort();

test("holds each time of any list once, in order", () => {
  const property = fc.property(fc.array(fc.array(fc.integer({ min: -20, max: 20 }))), (lists) => {
    expect(unionOfTimes(lists.map(rising))).toEqual(rising(lists.flat()));
  });
  fc.assert(property, { seed: 1 });
});

test("copies nothing where one list has every time", () => {
  const all = rising([1, 2, 3]);
  expect(unionOfTimes([rising([2]), all])).toBe(all);
});
