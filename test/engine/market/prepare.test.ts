import fc from "fast-check";
import { expect, test } from "vitest";
import { prepareSeries } from "#engine/market/prepare";
import { mapColumns } from "#engine/market/series";

const raw = (columns) => ({
  name: "A",
  time: Float64Array.from(columns.close.keys()),
  close: new Float64Array(),
  extras: new Map(),
  ...Object.fromEntries(
    Object.entries(columns).map(([name, values]) => [name, Float64Array.from(values as number[])]),
  ),
});

const SPLIT = raw({
  open: [98, 50],
  high: [104, 53],
  low: [96, 49],
  close: [100, 52],
  adjustedClose: [50, 52],
  volume: [7, 9],
});

test("scales every price by the adjusted close, so that a split is no crash", () => {
  expect(prepareSeries(SPLIT, true)).toEqual(
    raw({ open: [49, 50], high: [52, 53], low: [48, 49], close: [50, 52], volume: [7, 9] }),
  );
});

test("copies nothing where nothing changes", () => {
  const series = prepareSeries(SPLIT, false);
  for (const name of ["time", "open", "high", "low", "close"]) expect(series[name]).toBe(SPLIT[name]);
});

test("fills a blank from the same bar, and a blank adjusted close from the bar before", () => {
  const holed = raw({
    open: [NaN, 8],
    high: [12, NaN],
    low: [NaN, NaN],
    close: [10, 12],
    adjustedClose: [5, NaN],
  });
  expect(prepareSeries(holed, true)).toEqual(raw({ open: [5, 4], high: [6, 6], low: [5, 4], close: [5, 6] }));
});

test("gives the same bars whether it is cut before or after", () => {
  const prices = (nil) =>
    fc.array(fc.option(fc.integer({ min: 1, max: 5 }), { nil }), { minLength: 8, maxLength: 8 });
  const columns = fc.record({
    open: prices(NaN),
    high: prices(NaN),
    low: prices(NaN),
    close: prices(3),
    adjustedClose: prices(NaN),
  });
  const property = fc.property(columns, fc.nat(8), (values, bars) => {
    const cut = (series) => mapColumns(series, (column) => column.slice(0, bars));
    expect(prepareSeries(cut(raw(values)), true)).toEqual(cut(prepareSeries(raw(values), true)));
  });
  fc.assert(property, { seed: 1 });
});
