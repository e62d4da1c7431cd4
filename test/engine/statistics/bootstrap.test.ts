import { expect, test } from "vitest";
import { type Blocks, drawBlocks, equityBands, sharpeInterval } from "#engine/statistics/bootstrap";
import { moments } from "#engine/statistics/moments";
import { seededRandom } from "#engine/statistics/random";
import { mean, quantile } from "#engine/statistics/summary";
import { noise } from "./noise.ts";

function writeOut({ starts, lengths, ends }: Blocks, values: Float64Array): number[][] {
  let block = 0;
  return Array.from(ends, (end) => {
    const drawn: number[] = [];
    for (; block < end; block++) {
      for (let i = 0; i < lengths[block]; i++) drawn.push(values[(starts[block] + i) % values.length]);
    }
    return drawn;
  });
}

test.each([1, 2, 30, 1000])("each draw out of %i bars is as long", (count) => {
  const drawn = writeOut(drawBlocks(count, 20, 1), new Float64Array(count));
  expect(drawn.map((draw) => draw.length)).toEqual(Array(20).fill(count));
});

test("blocks grow with the cube root of the bars, then in step with them", () => {
  expect(mean(drawBlocks(1000, 500, 1).lengths)).toBeCloseTo(10, 0);
  expect(drawBlocks(1_000_000, 100, 1).lengths.length / 100 / 250).toBeCloseTo(1, 1);
});

test("the interval is that of the draws written out", () => {
  const returns = noise(300, seededRandom(1));
  const drawn = writeOut(drawBlocks(300, 200, 5), returns);
  const ratios = Float64Array.from(drawn, (draw) => moments(Float64Array.from(draw)).sharpe).sort();
  const { low, high } = sharpeInterval(returns, 5, 200);
  expect(low).toBeCloseTo(quantile(ratios, 0.025), 10);
  expect(high).toBeCloseTo(quantile(ratios, 0.975), 10);
});

test("the interval holds the true Sharpe ratio about 95% of the time", () => {
  const random = seededRandom(2);
  const intervals = Array.from({ length: 400 }, (_, seed) =>
    sharpeInterval(noise(1000, random, 0.05), seed, 400),
  );
  const covered = mean(intervals.map(({ low, high }) => +(low < 0.05 && 0.05 < high)));
  expect(covered).toBeGreaterThan(0.91);
  expect(covered).toBeLessThan(0.98);
});

test.each([0, 1, 50])("%i bars in cash give an interval of nothing", (count) => {
  expect(sharpeInterval(new Float64Array(count), 1)).toEqual({ low: 0, high: 0 });
});

test.each([
  [50, 1],
  [50, 400],
  [40_000, 30_000],
])("bands from %i bars over %i are those of the draws written out", (count, horizon) => {
  const returns = noise(count, seededRandom(3));
  const bands = equityBands(returns, horizon, 11, 9);
  const paths = writeOut(drawBlocks(count, 11, 9, horizon), returns).map((draw) => {
    let [equity, peak, drawdown] = [1, 1, 0];
    return draw.map((value) => {
      peak = Math.max(peak, (equity *= 1 + value));
      drawdown = Math.min(drawdown, equity / peak - 1);
      return { equity, drawdown };
    });
  });
  const across = (bar: number, field: "equity" | "drawdown") =>
    Float64Array.from(paths, (path) => path[bar][field]).sort();
  expect([bands.bars.length, bands.bars[0], bands.bars.at(-1)]).toEqual([
    Math.min(horizon, 300),
    0,
    horizon - 1,
  ]);
  bands.bars.forEach((bar, point) => {
    expect(bands.high[point]).toBeCloseTo(quantile(across(bar, "equity"), 0.95), 8);
    expect(bands.drawdownLow[point]).toBeCloseTo(quantile(across(bar, "drawdown"), 0.05), 8);
  });
  expect(bands.finalReturns[0]).toBeCloseTo(across(horizon - 1, "equity")[0] - 1, 8);
  expect(bands.maxDrawdowns[10]).toBeCloseTo(across(horizon - 1, "drawdown")[10], 8);
});

test("a path that draws a ruin stays ruined", () => {
  const bands = equityBands(Float64Array.of(0.1, -1, 0.1), 100, 50, 1);
  expect([bands.high.at(-1), bands.drawdownHigh.at(-1)]).toEqual([0, -1]);
});
