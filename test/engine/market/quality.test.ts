import { expect, test } from "vitest";
import { noiseSeries, universeSeries } from "#engine/market/made-up";
import { qualityFindings } from "#engine/market/quality";
import { mapColumns } from "#engine/market/series";

const PRICES = ["open", "high", "low", "close"];
const codes = (series, adjust = true) => qualityFindings(series, adjust).map(({ code }) => code);
const keeping = (series, test) => mapColumns(series, (column) => column.filter((_, bar) => test(bar)));

function changed(names, change, seed = 1) {
  const series = noiseSeries(seed, 200);
  for (const name of names) series[name] = series[name].map(change);
  return series;
}

const split = (seed = 1) => changed(PRICES, (price, bar) => (bar < 100 ? price : price / 4), seed);

test.each([
  ["split-like-jump", split()],
  ["high-below-low", changed(["high"], (price, bar) => (bar === 9 ? 1 : price))],
  ["close-outside-range", changed(["close"], (price, bar) => (bar === 9 ? price * 1.2 : price))],
  ["stale-prices", changed(PRICES, (price, bar) => (bar < 6 ? 100 : price))],
  ["blanks-filled", changed(["open"], (price, bar) => (bar === 9 ? NaN : price))],
  ["gaps", keeping(noiseSeries(1, 200), (bar) => bar < 50 || bar > 70)],
])("finds %s and nothing else", (code, series) => {
  expect(codes([series])).toEqual([code]);
});

test("finds nothing in a sound universe", () => {
  expect(codes(universeSeries(1, 20, 500))).toEqual([]);
});

test("takes no crash inside a bar for a split", () => {
  const crashed = changed(["low", "close"], (price, bar) => (bar === 199 ? price / 2 : price));
  expect(codes([crashed])).toEqual([]);
});

test("sees a split only in the prices that are traded", () => {
  const series = { ...split(), adjustedClose: noiseSeries(1, 200).close };
  expect([codes([series]), codes([series], false)]).toEqual([[], ["split-like-jump"]]);
  series.adjustedClose[150] = NaN;
  expect(codes([series])).toEqual(["blank-adjusted-close"]);
});

test("warns of mixed bar sizes", () => {
  const weekly = keeping(noiseSeries(2, 200), (bar) => bar % 5 === 0);
  expect(qualityFindings([noiseSeries(1, 200), weekly], true)).toMatchObject([
    { message: expect.stringMatching(/1-day.*7-day/) },
  ]);
});

test("sums up many symbols in one line, and notes that all survived", () => {
  const universe = Array.from({ length: 30 }, (_, at) => ({ ...split(at), name: `S${at}` }));
  expect(qualityFindings(universe, true)).toMatchObject([
    {
      message: expect.stringContaining(
        "30 symbols have 30 jumps the size of a split, such as S0 on 2010-05-24",
      ),
    },
    { code: "survivors-only" },
  ]);
});
