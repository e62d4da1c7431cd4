import fc from "fast-check";
import { expect, test } from "vitest";
import { categoryTicks, paddedRange, timeTicks, valueTicks } from "#engine/view/ticks";

const labels = (ticks) => ticks.map((tick) => tick.label);
const between = (from, to) => ({ from: Date.parse(from), to: Date.parse(to) });

test.each([
  [{ from: -0.52, to: 0.03 }, "change", false, ["−40%", "−20%", "0%"]],
  [{ from: 0.9, to: 1.32 }, "multiple", true, ["0.9×", "1×", "1.1×", "1.2×", "1.3×"]],
  [{ from: 0.8, to: 30 }, "multiple", true, ["1×", "2×", "5×", "10×", "20×"]],
  [{ from: 0.5, to: 2.5 }, "count", false, ["1", "2"]],
] as const)("values in %o as %s", (range, unit, log, expected) => {
  expect(labels(valueTicks(range, 5, unit, log))).toEqual(expected);
});

test("any data, flat or vast, gets a range with height and a few rising ticks inside it", () => {
  const size = fc.double({ min: 1e-200, max: 1e200, noNaN: true });
  fc.assert(
    fc.property(size, size, fc.boolean(), fc.boolean(), (a, b, flat, log) => {
      const [low, high] = flat ? [a, a] : [Math.min(a, b), Math.max(a, b)];
      const range = paddedRange(low, high, log);
      expect(range.from).toBeLessThan(low);
      expect(range.to).toBeGreaterThan(high);
      const values = valueTicks(range, 6, "number", log).map((tick) => tick.value);
      expect(values.length).toBeGreaterThan(0);
      expect(values.length).toBeLessThan(9);
      expect(values).toEqual([...new Set(values)].sort((x, y) => x - y));
    }),
    { seed: 1 },
  );
});

test.each([false, true])("no data at all still gets a usable range (log %s)", (log) => {
  const { from, to } = paddedRange(Infinity, -Infinity, log);
  expect(to - from).toBeGreaterThan(0);
});

test.each([
  ["2000-03-01", "2011-01-01", ["2002", "2004", "2006", "2008", "2010"]],
  ["2023-11-15", "2024-09-01", ["Jan 2024", "Mar 2024", "May 2024", "Jul 2024", "Sep 2024"]],
  ["2023-12-17", "2024-01-10", ["18 Dec 2023", "25 Dec", "1 Jan 2024", "8 Jan"]],
  ["2024-03-09T17:00Z", "2024-03-10T13:00Z", ["18:00", "10 Mar 2024", "06:00", "12:00"]],
  ["2024-03-09T17:10Z", "2024-03-09T19:10Z", ["2024-03-09 17:30", "18:00", "18:30", "19:00"]],
  ["1928-06-01", "1975-01-01", ["1930", "1940", "1950", "1960", "1970"]],
])("times from %s to %s", (from, to, expected) => {
  expect(labels(timeTicks(between(from, to), 6))).toEqual(expected);
});

test("categories are thinned evenly", () => {
  expect(labels(categoryTicks("abcdefg".split(""), 3))).toEqual(["a", "d", "g"]);
});
