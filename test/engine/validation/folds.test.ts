import fc from "fast-check";
import { expect, test } from "vitest";
import { DAY, isoTime } from "#engine/market/time";
import { purgedFolds, walkForwardFolds } from "#engine/validation/folds";

const days = (count) => Float64Array.from({ length: count }, (_, bar) => Date.UTC(2019, 0, 1) + bar * DAY);
const DEFAULTS = { scheme: "rolling", folds: 7, testRatio: 1 / 3, gap: 0, maxFolds: 7 };
const split = (bars, settings, warm = 1) => walkForwardFolds(days(bars), warm, { ...DEFAULTS, ...settings });
const edges = (folds) => folds.map(({ train, test: { from, to } }) => [train[0].from, train[0].to, from, to]);

// prettier-ignore
test.each([
  ["by count, with the remainder in the train window", 54, { folds: 2 }, [[1, 34, 34, 44], [11, 44, 44, 54]]],
  ["anchored, with a gap", 54, { folds: 2, scheme: "anchored", gap: 3 }, [[1, 31, 34, 44], [1, 41, 44, 54]]],
  ["a short last test stands", 76, { train: "50 bars", test: "20 bars" }, [[1, 51, 51, 71], [21, 71, 71, 76]]],
  ["under a quarter, it joins the one before", 75, { train: "50 bars", test: "20 bars" }, [[1, 51, 51, 75]]],
  ["a longer step leaves bars out", 100, { train: "50 bars", test: "10 bars", step: "30 bars" }, [[1, 51, 51, 61], [31, 81, 81, 91]]],
])("%s", (_, bars, settings, expected) => {
  expect(edges(split(bars, settings))).toEqual(expected);
});

test("calendar edges are counted from the start, so a short month does not drag the rest", () => {
  const folds = split(150, { start: "2019-01-31", train: "1 month", test: "1 month" });
  expect(folds.map(({ test: { from } }) => isoTime(days(150)[from]).slice(0, 10))).toEqual([
    "2019-02-28",
    "2019-03-31",
    "2019-04-30",
  ]);
});

test("no fold starts before every candidate is warm", () => {
  expect(split(500, { start: "2019-01-05" }, 100)[0].train[0].from).toBe(100);
});

test("too many folds are refused with both ways out, and both work", () => {
  const asked = { start: "2019-01-02", train: "24 months", test: "6 months" };
  expect(() => split(2860, asked)).toThrow(/12 folds.*"test" to "10 months".*"maxFolds" to 12/);
  expect(split(2860, { ...asked, test: "10 months" })).toHaveLength(7);
  expect(split(2860, { ...asked, maxFolds: 12 })).toHaveLength(12);
});

test.each([
  [{ train: "2 years", test: "6 months", step: "3 months" }, "overlap"],
  [{ train: "2 years", test: "6 months", step: "90 days" }, "overlap"],
  [{ train: "20 years", test: "1 year" }, "Too few bars"],
  [{ test: "1 year" }, "need both"],
  [{ train: "two years", test: "1 year" }, "not a length"],
  [{ train: "2 years", test: "0 days" }, "longer than nothing"],
  [{ start: "2019-02-30" }, "not a date"],
])("%j is refused", (settings, words) => {
  expect(() => split(2000, settings)).toThrow(words);
});

test("tests tile the bars up to the anchor, each after its own train window", () => {
  const settings = fc.record({
    folds: fc.integer({ min: 1, max: 7 }),
    testRatio: fc.double({ min: 0.1, max: 2, noNaN: true }),
    gap: fc.nat(3),
  });
  const property = fc.property(fc.integer({ min: 200, max: 3000 }), settings, (bars, given) => {
    const folds = edges(split(bars, given));
    expect(folds.map(([, , , to]) => to)).toEqual([...folds.slice(1).map(([, , from]) => from), bars]);
    expect(folds.every(([first, end, from]) => first >= 1 && end === from - given.gap)).toBe(true);
  });
  fc.assert(property, { seed: 8 });
});

test("purged folds drop bars on both sides of a test, and more after it", () => {
  expect(purgedFolds(100, 10, { folds: 3, purge: 2, embargo: 5 })[1]).toEqual({
    train: [
      { from: 10, to: 38 },
      { from: 77, to: 100 },
    ],
    test: { from: 40, to: 70 },
    dropped: [
      { from: 38, to: 40 },
      { from: 70, to: 77 },
    ],
  });
});
