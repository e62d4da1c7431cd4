// The markets and circuits that are timed. Prices are drawn afresh for each run, so nothing is tuned to them.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { cutSeries } from "#engine/market/cut";
import { DAY } from "#engine/market/time";
import { normal, seededRandom } from "#engine/statistics/random";
import { csvOf, FIRST_DAY, seriesOf } from "../support/markets.ts";
import { circuitOf } from "../support/nodes.ts";

export const SEED = Number(process.env.SEED ?? Date.now() % 1e6);
export const BARS = 50_000;
export const HOUR = DAY / 24;

/** Fat tails, and a faint drift that changes every 500 bars. */
export function barsOf(count, step = HOUR, volatility = 0.006) {
  const random = seededRandom(SEED);
  let [close, drift] = [100, 0];
  const rows = Array.from({ length: count }, (_, bar) => {
    if (bar % 500 === 0) drift = (volatility / 25) * normal(random);
    const shock = normal(random) / Math.sqrt(-Math.log((1 - random()) * (1 - random())));
    const open = close * Math.exp((volatility / 10) * normal(random));
    close *= Math.exp(drift + volatility * shock);
    const wick = () => Math.exp(Math.abs((volatility / 2) * normal(random)));
    return [open, Math.max(open, close) * wick(), Math.min(open, close) / wick(), close];
  });
  return cutSeries(seriesOf("BENCH", rows, FIRST_DAY, step), Infinity);
}

const range = (from, to, step) => ({ from, to, step });
const ABOVE = "sma(close, fast) > sma(close, slow)";
const BELOW = "sma(close, fast) < sma(close, slow)";

export const FULL_GRID = { fast: range(2, 201, 1), slow: range(210, 1455, 5) };
export const TENTH_GRID = { fast: range(2, 201, 2), slow: range(210, 1455, 25) };
export const SMALL_GRID = { fast: range(2, 201, 10), slow: range(210, 1455, 125) };

export const HEADLINE = {
  trend: { long: ABOVE, fill: "close" },
  stops: { long: ABOVE, stopLoss: 0.02, takeProfit: 0.05 },
};

/** A rule, and settings of the Optimizer. */
export const OTHER_SEARCHES = {
  "Long and short": [{ long: ABOVE, short: BELOW }],
  "Trailing stop": [{ long: ABOVE, trailingStop: 0.05 }],
  "Stop by formula, half size": [{ long: ABOVE, stopLoss: "3 * atr(14) / close", size: 0.5 }],
  "Shorts paying interest": [{ short: BELOW, shortRate: 0.03 }],
  ...Object.fromEntries(
    ["sortino", "totalReturn", "profitFactor", "returnOverMaxDrawdown", "returnOverAverageDrawdown"].map(
      (objective) => [`Objective ${objective}`, [{ long: ABOVE }, { objective }]],
    ),
  ),
  "Own indicator for each candidate": [{ long: "close > sma(close, fast + slow)" }],
  "Own z-score for each candidate": [{ long: "zscore(ema(close, fast), slow) > 0.5" }],
  "A trade every 15 bars or so": [
    { long: "rsi(close, 2) < 10 + fast / 5 and close > sma(close, slow)", exitLong: "rsi(close, 2) > 60" },
  ],
  "A trade every 4 bars": [{ long: "change(close, 1) > (fast + slow) / 1e7" }],
};

export const searchSteps = (rule, optimizer) => [
  ["data", "data", { file: "market.csv" }],
  ["rule", "strategy", { params: { fast: 10, slow: 210 }, ...rule }],
  ["grid", "optimizer", optimizer],
  ["folds", "walk-forward"],
];

export const writePrices = (folder, name, ...series) => writeFileSync(join(folder, name), csvOf(...series));

export function writeCircuit(folder, steps, { file = "market.csv", anchor = "2100-01-01" } = {}) {
  const circuit = { ...circuitOf(steps), anchor };
  for (const node of circuit.nodes) if (node.settings.file) node.settings = { ...node.settings, file };
  writeFileSync(join(folder, "bench.circuit.json"), JSON.stringify(circuit));
  return join(folder, "bench.circuit.json");
}
