import fc from "fast-check";
import { expect, test } from "vitest";
import { OBJECTIVES } from "#engine/book/objectives";
import { runPlan } from "#engine/book/run";
import { compile } from "#engine/plan/compile";
import { throughout } from "#engine/plan/schedule";
import { listCandidates, paramsAt } from "#engine/search/candidates";
import { spaceOf } from "#engine/search/ranges";
import { byWindow, sweep } from "#engine/search/sweep";
import { dealings, fit } from "#engine/validation/backtest";
import { strategyOn } from "../../support/nodes.ts";
import { plainRun, plainScores } from "../../support/plain.ts";
import { BARS, randomMarket, randomSingle, randomStrategy } from "../../support/random-model.ts";

const agree = (a, b, tolerance) =>
  Number.isNaN(a) ? Number.isNaN(b) : Math.abs(a - b) <= tolerance * Math.max(1, Math.abs(a));

test("the book gives every bar the return of a plain simulation", () => {
  const property = fc.property(randomMarket, randomStrategy, (market, settings) => {
    const model = strategyOn(market, settings);
    const { returns, openings } = runPlan(model, compile(model).plan(model.params), 0);
    const plain = plainRun(model, model.params);
    expect(plain.findIndex(({ value }, bar) => !agree(value, returns[bar], 1e-9))).toBe(-1);
    expect(openings).toEqual(plain.flatMap(({ opened }, bar) => Array(opened).fill(bar)));
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});

test("a search scores each candidate on each window as a plain simulation does", () => {
  const spans = [
    [{ from: 40, to: 200 }],
    [{ from: 130, to: BARS }],
    [
      { from: 40, to: 100 },
      { from: 300, to: 390 },
    ],
  ];
  const property = fc.property(
    randomMarket,
    randomStrategy,
    fc.constantFrom(...Object.keys(OBJECTIVES)),
    (market, settings, measure) => {
      const model = strategyOn(market, settings);
      const candidates = listCandidates(spaceOf({ ranges: { p: [2, 9], q: [5, 40] } }, model.params));
      const windows = spans.map((own) => ({ spans: own, measure, minTrades: 0 }));
      const scores = byWindow(sweep({ model, candidates, windows }), candidates.count);
      for (let candidate = 0; candidate < candidates.count; candidate++) {
        const returns = plainRun(model, paramsAt(candidates, candidate)).map(({ value }) => value);
        spans.forEach((own, window) => {
          const plain = plainScores(
            own.flatMap(({ from, to }) => returns.slice(from, to)),
            market.barsPerYear,
          )(measure);
          expect(
            agree(plain, scores[window][candidate], 1e-7),
            `${plain} against ${scores[window][candidate]}`,
          ).toBe(true);
        });
      }
    },
  );
  fc.assert(property, { seed: 2, numRuns: 200 });
});

function tradesAndReturn(market, settings) {
  const model = strategyOn(market, settings);
  const spans = [{ from: 50, to: BARS }];
  const { trades } = dealings({ schedule: throughout({ model, params: model.params, sizes: null }), spans });
  return { trades, totalReturn: fit({ model, params: model.params, spans }).metrics.totalReturn };
}

test("one symbol's trades compound to its equity", () => {
  const property = fc.property(randomSingle, randomStrategy, (market, settings) => {
    const { trades, totalReturn } = tradesAndReturn(market, {
      ...settings,
      size: Math.min(3, Number(settings.size) || 1),
    });
    const compounded = trades.reduce(
      (equity, { profit, equityAtEntry }) => equity * (1 + profit / equityAtEntry),
      1,
    );
    expect(agree(compounded - 1, totalReturn, 1e-9)).toBe(true);
  });
  fc.assert(property, { seed: 3, numRuns: 200 });
});

test("the profits of all trades add up to the total return, ruin included", () => {
  const property = fc.property(randomMarket, randomStrategy, (market, settings) => {
    const { trades, totalReturn } = tradesAndReturn(market, settings);
    expect(
      agree(
        trades.reduce((sum, { profit }) => sum + profit, 0),
        totalReturn,
        1e-7,
      ),
    ).toBe(true);
  });
  fc.assert(property, { seed: 4, numRuns: 200 });
});

test("exposure is the share of bars that a position was held in", () => {
  const rule = { long: "close > sma(close, 30)", fill: "close", costBps: 0 };
  const property = fc.property(randomSingle, (market) => {
    const model = strategyOn(market, rule);
    const schedule = throughout({ model, params: {}, sizes: null });
    const held = plainRun(model, {})
      .slice(50, 350)
      .filter(({ value }) => value !== 0);
    expect(dealings({ schedule, spans: [{ from: 50, to: 350 }] }).trading.exposure).toBeCloseTo(
      held.length / 300,
      12,
    );
  });
  fc.assert(property, { seed: 10, numRuns: 40 });
});
