import { expect, test } from "vitest";
import { noiseSeries, plantedTrendSeries, universeSeries } from "#engine/market/made-up";

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** Of holding the side of the 10-bar average against the 50-bar one. */
function crossoverSharpe({ close }) {
  const returns = Array.from(close.subarray(50), (price, at) => {
    const side = Math.sign(mean(close.subarray(at + 40, at + 50)) - mean(close.subarray(at, at + 50)));
    return side * (price / close[at + 49] - 1);
  });
  return (mean(returns) / Math.sqrt(mean(returns.map((value) => value * value)))) * Math.sqrt(252);
}

const overSeeds = (make) => mean(Array.from({ length: 30 }, (_, seed) => crossoverSharpe(make(seed))));

test("a moving average earns a Sharpe ratio near 1.5 on the planted trend, and none on noise", () => {
  expect(Math.abs(overSeeds(plantedTrendSeries) - 1.5)).toBeLessThan(0.2);
  expect(Math.abs(overSeeds(noiseSeries))).toBeLessThan(0.15);
});

test("a seed fixes the prices", () => {
  expect(noiseSeries(1, 50)).toEqual(noiseSeries(1, 50));
  expect(noiseSeries(2, 50).close).not.toEqual(noiseSeries(1, 50).close);
});

test("a universe has whole bars, late listings and delistings", () => {
  const universe = universeSeries(1, 10, 300);
  const { time } = universe[0];
  expect(universe.filter((series) => series.time[0] > time[0])).toHaveLength(2);
  expect(universe.filter((series) => series.time.at(-1) < time.at(-1))).toHaveLength(2);
  const isWhole = ({ open, high, low, close }) =>
    close.every(
      (price, bar) => low[bar] <= Math.min(open[bar], price) && high[bar] >= Math.max(open[bar], price),
    );
  expect(universe.every(isWhole)).toBe(true);
});
