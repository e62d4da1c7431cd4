import { expect, test } from "vitest";
import { nearestIndex, type Picture, valueRange, xAxisOf } from "#engine/view/picture";

const x = Float64Array.of(0, 10, 20, 30, 40);
const picture = (values, more = {}): Picture => ({
  x,
  unit: "number",
  xTicks: () => [],
  xRange: { from: 0, to: 40 },
  lines: [{ label: "Equity", values: Float64Array.from(values) }],
  ...more,
});

test("a zoomed chart is scaled to what is in view", () => {
  const { from, to } = valueRange(picture([1, 2, 3, 4, 1000], { xRange: { from: 5, to: 25 } }));
  expect([from < 1, to > 4, to < 5]).toEqual([true, true, true]);
});

test("gaps and ruin leave a log scale positive", () => {
  const { from, to } = valueRange(picture([1, NaN, 2, 0.5, 0], { log: true }));
  expect([from > 0.4, from < 0.5, to > 2]).toEqual([true, true, true]);
});

test.each([
  [14, 1],
  [16, 2],
  [45, 4],
  [70, null],
])("the cursor at %d reads point %s", (at, index) => {
  expect(nearestIndex(picture([]), at)).toBe(index);
});

test("a plot widens to take in a rule beyond its data", () => {
  const { xRange } = xAxisOf({
    x: { label: "Sharpe", values: [1, 2, 3], unit: "ratio" },
    rules: [{ axis: "x", value: 9, label: "Real" }],
  });
  expect(xRange.to).toBeGreaterThan(9);
});
