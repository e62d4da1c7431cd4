// How often the verdict is right, on made-up markets whose truth is known.
import { noiseSeries, plantedTrendSeries } from "#engine/market/made-up";
import { mean } from "#engine/statistics/summary";
import { circuitOf, runNodes } from "./nodes.ts";

const TEN_YEARS = 2520;
const LONG = "sma(close, fast) > sma(close, slow)";
const SHORT = "sma(close, fast) < sma(close, slow)";
const RANGES = { fast: [5, 10, 20, 30, 40], slow: { from: 50, to: 250, step: 50 } };

export const TRIALS = {
  "Noise, long only": { make: noiseSeries, rule: { long: LONG } },
  "Noise, long and short": { make: noiseSeries, rule: { long: LONG, short: SHORT } },
  "Planted trend, long and short": {
    make: (seed, bars) => plantedTrendSeries(seed, bars, 0.00193),
    rule: { long: LONG, short: SHORT },
  },
  "Planted trend, long only": {
    make: (seed, bars) => plantedTrendSeries(seed, bars, 0.0023),
    rule: { long: LONG },
  },
};

/** The share of each verdict, and the mean Sharpe ratio of the 10/50 rule after costs, which estimates its true one. */
export async function calibrate(trial, markets, firstSeed) {
  const { make, rule } = TRIALS[trial];
  const circuit = circuitOf([
    ["data", "data"],
    ["rule", "strategy", { ...rule, params: { fast: 10, slow: 50 } }],
    ["grid", "optimizer", { ranges: RANGES }],
    ["folds", "walk-forward"],
  ]);
  const shares = { "holds up": 0, doubtful: 0, overfit: 0, "not enough evidence": 0 };
  const sharpes = [];
  for (let seed = firstSeed; seed < firstSeed + markets; seed++) {
    const market = {
      key: `${trial} ${seed}`,
      series: [make(seed, TEN_YEARS)],
      barsPerYear: 252,
      barLength: 86_400_000,
    };
    const nodes = await runNodes(circuit, { data: market });
    shares[nodes.folds.result.verdict.outcome] += 1 / markets;
    sharpes.push(nodes.rule.result.metrics.sharpe);
  }
  return { shares, trueSharpe: mean(sharpes) };
}
