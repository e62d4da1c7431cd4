import fc from "fast-check";
import { expect, test } from "vitest";
import { listCandidates, paramsAt } from "#engine/search/candidates";
import { bestOf, medianConfig, rankOf, winnerOf } from "#engine/search/pick";
import { countCandidates, pointSpace, spaceOf } from "#engine/search/ranges";
import { countDistinct } from "#engine/search/trials";

const PARAMS = { a: 1, b: 1, kind: "x" };
const search = (ranges, more = {}) => listCandidates(spaceOf({ ranges, ...more }, PARAMS));
const all = (candidates) =>
  Array.from({ length: candidates.count }, (_, index) => paramsAt(candidates, index));
const pairs = (candidates) => all(candidates).map(({ a, b }) => [a, b]);
const upTo = (to) => ({ from: 1, to, step: 1 });

test("the first parameter varies slowest, less those that fail where", () => {
  expect(pairs(search({ a: [2, 1], b: upTo(3) }, { where: "a < b" }))).toEqual([
    [2, 3],
    [1, 2],
    [1, 3],
  ]);
  expect(countCandidates({ a: [2, 1], b: { from: 1, to: 3 } }, "a < b", PARAMS)).toBe(3);
});

test("a range of fractions reaches its end with no binary noise", () => {
  expect(all(search({ a: { from: -0.1, to: 0.3, step: 0.1 } })).map(({ a }) => a)).toEqual([
    -0.1, 0, 0.1, 0.2, 0.3,
  ]);
});

test("ranges that cannot be searched say why", () => {
  expect(() => search({ aa: [1] })).toThrow('Did you mean "a"?');
  expect(() => search({ a: { from: 5, to: 1, step: 1 } })).toThrow("smaller first");
  expect(() => search({ a: upTo(1e5), b: upTo(1e5) })).toThrow(/10,000,000,000 candidates.*budget/);
});

test("a sample repeats with its seed, has no twins and covers the grid evenly", () => {
  const sample = (seed) => pairs(search({ a: upTo(1e5), b: upTo(1e5) }, { budget: 400, seed }));
  expect(sample(1)).toEqual(sample(1));
  expect(sample(1)).not.toEqual(sample(2));
  expect(new Set(sample(1).map(String)).size).toBe(400);
  expect(sample(1).filter(([a, b]) => a <= 5e4 && b <= 5e4).length).toBeCloseTo(100, -1);
});

test("the earliest wins a tie, and a candidate with no score cannot win", () => {
  const scores = Float64Array.of(NaN, 1, 1 + 1e-10, 0);
  expect([bestOf(scores), bestOf(Float64Array.of(NaN))]).toEqual([1, -1]);
  expect([0, 1, 2, 3].map((candidate) => rankOf(scores, candidate))).toEqual([4, 1, 1, 3]);
});

test("the plateau's pick is its middle, not its peak", () => {
  const rule = { pick: "plateau", objective: "sharpe", minTrades: 1 };
  expect(winnerOf(Float64Array.of(1, 0, 0.95, 0.91, 0.92, 0.95, 0.5), search({ a: upTo(7) }), rule)).toBe(3);
});

test("the median rounds half up only on whole ranges, and a choice goes to the latest of the commonest", () => {
  const candidates = search({ a: [5, 10], b: [0.5, 1], kind: ["x", "y"] });
  expect(medianConfig(candidates, [7, 0])).toEqual({ params: { a: 8, b: 0.75, kind: "x" }, moved: false });
});

test("a median that fails where moves to the nearest candidate", () => {
  const candidates = search({ a: upTo(3), b: upTo(3) }, { where: "a != b" });
  expect(medianConfig(candidates, [1, 4])).toEqual({ params: { a: 1, b: 2, kind: "x" }, moved: true });
});

test("trials are the distinct sets of parameters of all searches", () => {
  const values = fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { minLength: 1 });
  const space = fc.oneof(
    fc
      .record({
        ranges: fc.record({ a: values, b: values }, { requiredKeys: [] }),
        where: fc.constantFrom(undefined, "a <= b"),
        budget: fc.constantFrom(undefined, 4),
      })
      .map((given) => spaceOf(given, PARAMS)),
    fc.constant(pointSpace({ a: 1 })),
  );
  const property = fc.property(fc.array(space), (spaces) => {
    const listed = spaces
      .flatMap((one) => all(listCandidates(one)))
      .map(({ a, b, kind }) => [a, b, kind].join());
    expect(countDistinct(spaces)).toBe(new Set(listed).size);
  });
  fc.assert(property, { seed: 7 });
});
