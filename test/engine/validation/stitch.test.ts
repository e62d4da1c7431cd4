import fc from "fast-check";
import { expect, test } from "vitest";
import { forward } from "#engine/validation/forward";
import { scheduleOf, stitch } from "#engine/validation/stitch";
import { shuffleModel } from "#engine/validation/stress";
import { marketOf, randomSeries, seriesOf, withOtherPrices } from "../../support/markets.ts";
import { buildModel, strategyOn } from "../../support/nodes.ts";

const fold = (from, to) => ({ train: [{ from: 1, to: from }], test: { from, to }, dropped: [] });

test("a position that survives a seam pays nothing there, and one that changes pays", () => {
  const model = strategyOn(marketOf(seriesOf("A", Array(13).fill(5))), {
    long: "close > level",
    short: "close < level",
    params: { level: 1 },
    costBps: 100,
  });
  const folds = [fold(3, 5), fold(5, 7), fold(7, 9), fold(9, 11), fold(11, 13)];
  const { returns, metrics } = stitch({
    model,
    folds,
    winners: [{ level: 1 }, { level: 2 }, { level: 9 }, null, { level: 1 }],
  });
  expect([...returns]).toEqual(
    [-0.01, 0, 0, 0, -0.02, 0, -0.01, 0, -0.01, 0].map((value) => expect.closeTo(value, 14)),
  );
  expect(metrics.trades).toBe(3);
});

test("the record ends at a ruin, and later folds have no figures", () => {
  const model = strategyOn(marketOf(seriesOf("A", [1, 1, 1, 1, 3, 1, 1])), { short: "close > 0" });
  const { metrics, folds } = stitch({ model, folds: [fold(3, 5), fold(5, 7)], winners: [{}, {}] });
  expect(metrics).toMatchObject({ bars: 2, totalReturn: -1, ruined: true });
  expect(folds[1].outOfSample).toMatchObject({ bars: 0, sharpe: null });
});

test("changing a fold's test window never changes its sizes", () => {
  const sizing = fc.constantFrom("inverse-volatility", "volatility-target");
  const property = fc.property(fc.nat(1e6), sizing, sizing, (seed, inner, outer) => {
    const series = ["A", "B", "C"].map((name, index) => randomSeries(name, seed + index, 300));
    const sizesOn = (market) => {
      const models = [
        strategyOn(market, { long: "close > sma(close, 10)", sizing: inner }),
        buildModel("factor", { score: "change(close, 5)", top: 2, sizing: inner }, { market }),
      ];
      const model = buildModel("portfolio", { sizing: outer }, { models });
      return scheduleOf({ model, folds: [fold(100, 200), fold(200, 300)], winners: [{}, {}] }).stints.map(
        ({ sizes }) => sizes,
      );
    };
    const [before, after] = [series, series.map((one, index) => withOtherPrices(one, 100, index))].map(
      (all) => sizesOn(marketOf(...all)),
    );
    expect(after[0]).toEqual(before[0]);
    expect(after[1]).not.toEqual(before[1]);
  });
  fc.assert(property, { seed: 9, numRuns: 20 });
});

test("the forward test starts flat at the anchor, with warm indicators", () => {
  const series = seriesOf("A", [1, 2, 3, 4, 8]);
  const model = strategyOn(marketOf(series), { long: "close > sma(close, 3)", costBps: 100 });
  const { returns, metrics, position } = forward({
    config: { model, params: {}, sizes: null },
    from: series.time[4],
  });
  expect([[...returns], metrics.trades, position]).toEqual([[0.99], 1, [{ symbol: "A", weight: 1 }]]);
});

test("a shuffle keeps each bar's shape and moves all symbols' bars alike", () => {
  const model = strategyOn(marketOf(randomSeries("A", 1, 200), randomSeries("B", 2, 200)), {
    long: "close > 0",
  });
  const shapes = ({ market }) =>
    Array.from({ length: 199 }, (_, bar) =>
      market.series
        .flatMap(({ open, high, low, close }) =>
          [open, high, low, close].map((column) => (column[bar + 1] / close[bar]).toFixed(9)),
        )
        .join(),
    );
  const shuffled = shapes(shuffleModel(model, 1));
  expect(shuffled).not.toEqual(shapes(model));
  expect(new Set(shuffled)).toEqual(new Set(shapes(model)));
});
