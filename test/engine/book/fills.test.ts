// Fills small enough to check by hand. Most are faults that users have met in other backtesters.
import { expect, test } from "vitest";
import { throughout } from "#engine/plan/schedule";
import { dealings, fit } from "#engine/validation/backtest";
import { marketOf, seriesOf } from "../../support/markets.ts";
import { strategyOn } from "../../support/nodes.ts";

const FLAT = [100, 100, 100, 100];
const QUIET = [100, 101, 99, 100];

function backtest(rows, settings) {
  const rule = settings.short ? {} : { long: "close > 0" };
  const model = strategyOn(
    { ...marketOf(seriesOf("A", rows)), barsPerYear: 250 },
    { costBps: 0, ...rule, ...settings },
  );
  const spans = [{ from: 1, to: rows.length }];
  const { trading } = dealings({ schedule: throughout({ model, params: {}, sizes: null }), spans });
  return { ...fit({ model, params: {}, spans }).metrics, ...trading };
}

// prettier-ignore
test.each([
  ["both sides of a trade pay", [FLAT, FLAT, [100, 110, 100, 110], [110, 110, 110, 110]], { costBps: 40, takeProfit: 0.1 }, 0.0912176, -0.004],
  ["slippage adds to the fee", [FLAT, FLAT, [100, 110, 100, 110]], { costBps: 30, slippageBps: 10, takeProfit: 0.1 }, 0.0912176, -0.004],
  ["the starting equity is a peak", [FLAT, [100, 100, 90, 90], [90, 90, 75, 75]], {}, -0.25, -0.25],
  ["a gap through the stop fills at the open", [FLAT, QUIET, [50, 55, 49, 54], [54, 60, 54, 60]], { stopLoss: 0.1 }, -0.5, -0.5],
  ["a gap through the target fills at the open", [FLAT, QUIET, [112, 113, 90, 91], [91, 92, 90, 91]], { stopLoss: 0.05, takeProfit: 0.05 }, 0.12, 0],
  ["a ruined short stays ruined", [FLAT, FLAT, [100, 250, 100, 250], [250, 250, 50, 50]], { short: "close > 0" }, -1, -1],
  ["a short holds units, not a weight", [FLAT, [100, 150, 100, 150], [150, 150, 100, 100]], { short: "close > 0" }, 0, -0.5],
  ["the stop comes before the target", [FLAT, QUIET, [100, 106, 94, 100], [100, 120, 100, 120]], { stopLoss: 0.05, takeProfit: 0.05 }, -0.05, -0.05],
  ["a stop is live on the entry bar", [FLAT, [100, 101, 90, 92], [92, 93, 80, 80]], { stopLoss: 0.05 }, -0.05, -0.05],
  ["a trailing stop follows earlier highs only", [FLAT, [100, 120, 100, 110], [110, 111, 100, 101]], { trailingStop: 0.1 }, 0.08, 108 / 110 - 1],
  ["closes alone fill a stop at the close", [100, 100, 80, 120], { stopLoss: 0.05 }, -0.2, -0.2],
  ["an exit after two bars leaves at the third open", [FLAT, FLAT, FLAT, [103, 150, 103, 150]], { maxBars: 2 }, 0.03, 0],
  ["leverage pays interest on what is borrowed", [100, 100], { size: 3, borrowRate: 0.05 }, -0.0004, -0.0004],
  ["a short pays its rate on all of it", [100, 100], { short: "close > 0", shortRate: 0.05 }, -0.0002, -0.0002],
])("%s", (_, rows, settings, totalReturn, maxDrawdown) => {
  expect(backtest(rows, settings)).toMatchObject({ totalReturn: expect.closeTo(totalReturn, 12), maxDrawdown: expect.closeTo(maxDrawdown, 12), trades: 1 });
});

test("a bar that touches both the stop and the target is counted", () => {
  expect(backtest([FLAT, [100, 106, 94, 100]], { stopLoss: 0.05, takeProfit: 0.05 }).bothTouched).toBe(1);
  expect(backtest([FLAT, [100, 104, 94, 100]], { stopLoss: 0.05, takeProfit: 0.05 }).bothTouched).toBe(0);
});

test("flat prices make no trade, and cash has a Sharpe ratio of 0", () => {
  const flat = backtest(Array(300).fill(0.1), { long: "sma(close, 3) > sma(close, 70)" });
  expect(flat).toMatchObject({
    trades: 0,
    sharpe: 0,
    sortino: null,
    reasons: { sortino: "No bar lost money." },
  });
});

test("an undefined condition is not true, with or without not", () => {
  expect(backtest([1, 2, 3, 4], { long: "not (close < sma(close, 9))" }).trades).toBe(0);
  expect(backtest([1, 2, 3, 4], { long: "close > 0 or close < sma(close, 9)" }).trades).toBe(0);
});

test("the Sortino ratio divides by all bars", () => {
  const closes = [0.02, -0.01, 0.03, -0.02].reduce(
    (prices, move) => [...prices, prices.at(-1) * (1 + move)],
    [100],
  );
  expect(backtest(closes, {}).sortino / Math.sqrt(250)).toBeCloseTo(0.447214, 6);
});
