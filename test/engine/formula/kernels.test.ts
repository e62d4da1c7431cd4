import { describe, expect, test } from "vitest";
import { DAY } from "#engine/market/time";
import { seededRandom } from "#engine/statistics/random";
import { mean, variance } from "#engine/statistics/summary";
import { valuesOfFormula } from "../../support/plain-evaluator.ts";
import { randomColumns } from "../../support/random-formula.ts";

const _ = NaN;
const onCloses = (formula: string, close: ArrayLike<number>) => valuesOfFormula(formula, { close });
const near = (values: number[]) =>
  values.map((value) => (Number.isNaN(value) ? value : expect.closeTo(value, 9)));

test.each([
  ["lag(close, 2)", [1, 2, 3], [_, _, 1]],
  ["lag(close, 0)", [1, 2], [1, 2]],
  ["lag(close, 9)", [1, 2], [_, _]],
  ["sma(close, 1e12)", [1, 2], [_, _]],
  ["ema(close, 3)", [_, 1, 2, 3, 6, _, 2, 4, 6, 8], [_, _, _, 2, 4, _, _, _, 4, 6]],
  ["rma(close, 2)", [2, 4, 5, 8, _, 1, 3], [_, 3, 4, 6, _, _, 2]],
  ["macd(close, 1, 3)", [1, 2, 6, _, 3, 3, 6], [_, _, 3, _, _, _, 2]],
  ["barsSince(close > 1)", [0, 2, 0, _, 2], [_, 0, 1, 2, 0]],
  ["crossover(close, 2)", [3, 2, 3, 3, _, 3], [_, 0, 1, 0, _, _]],
  ["crossunder(close, 2)", [3, 2, 1, 1], [_, 0, 1, 0]],
  ["if(close > 0, close, lag(close))", [5, _, 6, -1], [_, _, 6, 6]],
  ["1 / close", [0, 2], [_, 0.5]],
  ["log(close) + sqrt(close)", [0, -1, 1], [_, _, 1]],
  ["close ^ 0", [_, 2], [_, 1]],
  ["sum(close, 2)", [1e308, 1e308, -1e308], [_, _, 0]],
  ["close % 3", [-1, 7], [2, 1]],
  ["floor(close * 100)", [0.29, 0.295], [29, 29]],
  ["max(close, 2, 3) + min(close, 2)", [1, 5, _], [4, 7, _]],
])("%s of %j", (formula, close, expected) => {
  expect(onCloses(formula, close)).toEqual(near(expected));
});

const BY_DEFINITION = {
  sma: mean,
  stdev: (window) => Math.sqrt(variance(window)),
  highest: (window) => Math.max(...window),
  lowest: (window) => Math.min(...window),
  wma: (window) => (2 * mean(window.map((value, i) => value * (i + 1)))) / (window.length + 1),
};

describe.each([1, 2, 5, 17, 149, 150])("over %i bars of a column with holes and ties", (n) => {
  const mood = [...randomColumns(n, 150).mood].map((value, i) => (n > 100 ? i % 7 : Math.round(4 * value)));
  const windows = (bars: number, figure) =>
    near(mood.map((_value, i) => (i + 1 < bars ? _ : figure(mood.slice(i + 1 - bars, i + 1)))));

  test.each(Object.entries(BY_DEFINITION))("%s is that of each window", (name, figure) => {
    expect(onCloses(`${name}(close, ${n})`, mood)).toEqual(windows(n, figure));
  });

  test("percentRank counts the earlier values that are lower", () => {
    const rank = (window) =>
      window.some(Number.isNaN) ? _ : (100 * window.filter((value) => value < window[n]).length) / n;
    expect(onCloses(`percentRank(close, ${n})`, mood)).toEqual(windows(n + 1, rank));
  });
});

test("nothing drifts over a million bars and a collapse", () => {
  const random = seededRandom(1);
  const close = new Float64Array(1_000_000).map(() => 1e5 * (1 + random())).fill(0.1, -100);
  for (const average of ["sma", "wma"])
    expect(onCloses(`${average}(close, 30)`, close).at(-1)).toBeCloseTo(0.1, 14);
  expect(onCloses("stdev(close, 30)", close).at(-1)).toBe(0);
});

test("a small spread around a large price keeps its digits", () => {
  expect(onCloses("stdev(close, 2)", [1e8, 1e8 + 1, 1e8 + 0.5])).toEqual([_, 0.5, 0.25]);
});

test.each([
  "macd(close)",
  "change(sma(close, 7))",
  "sma(close, 3) - ema(close, 11)",
  "stdev(wma(close, 9), 5)",
])("%s of flat prices is exactly 0", (formula) => {
  expect(new Set(onCloses(formula, Array(200).fill(0.1 + 0.2)).slice(30))).toEqual(new Set([0]));
});

test("on-balance volume goes on after a bar with no volume", () => {
  expect(valuesOfFormula("obv", { close: [1, 2, 3, 2], volume: [5, 1, _, 2] })).toEqual([5, 6, _, 4]);
});

test("calendar fields are those of UTC, on either side of 1970", () => {
  const time = Array.from({ length: 3000 }, (_value, i) => Date.UTC(1967, 0, 1) + i * (DAY - 61 * 60_000));
  const fields = {
    year: (date) => date.getUTCFullYear(),
    month: (date) => date.getUTCMonth() + 1,
    day: (date) => date.getUTCDate(),
    weekday: (date) => date.getUTCDay() || 7,
    hour: (date) => date.getUTCHours(),
    minute: (date) => date.getUTCMinutes(),
  };
  for (const [name, field] of Object.entries(fields)) {
    expect(valuesOfFormula(name, { time, close: time })).toEqual(time.map((value) => field(new Date(value))));
  }
});

test.each([
  ["sma(close, n)", 2.5, /round\(\)/],
  ["rsi(close, n)", 0, /at least 1/],
  ["sma(close, 1 / n)", 0, /undefined/],
  ["lag(close, n)", -1, /read the future/],
  ["change(close, n)", -2, /read the future/],
  ["sma(close, n)", "ema", /where a number is needed/],
])("%s refuses n = %s", (formula, n, message) => {
  expect(() => valuesOfFormula(formula, { close: [1, 2, 3] }, { n })).toThrow(message);
});
