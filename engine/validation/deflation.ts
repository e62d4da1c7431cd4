import { barsNeeded, luck, probabilisticSharpe } from "../statistics/luck.ts";
import type { Moments } from "../statistics/moments.ts";
import { variance } from "../statistics/summary.ts";

export interface Deflation {
  /** The yearly Sharpe ratio to expect of the best of so many trials with no edge. */
  luckSharpe: number;
  probabilisticSharpe: number | null;
  deflatedSharpe: number | null;
  /** The years of such returns at which the deflated ratio would reach 95%. Null if none would do. */
  yearsNeeded: number | null;
}

/** The sample variance of the candidates' Sharpe ratios per bar, from their yearly ones. */
export function spreadOf(sharpes: Float64Array, barsPerYear: number): number {
  const known = sharpes.includes(NaN) ? sharpes.filter(Number.isFinite) : sharpes;
  return known.length < 2 ? 0 : (variance(known) * known.length) / (known.length - 1) / barsPerYear;
}

/** How much of a winner's record is left once the luck of picking among `trials` is taken off. */
export function deflate(winner: Moments, spread: number, trials: number, barsPerYear: number): Deflation {
  const benchmark = luck(Math.max(1, trials), Math.max(1 / winner.count, spread));
  const bars = barsNeeded(winner, benchmark);
  return {
    luckSharpe: benchmark * Math.sqrt(barsPerYear),
    probabilisticSharpe: probabilisticSharpe(winner),
    deflatedSharpe: probabilisticSharpe(winner, benchmark),
    yearsNeeded: bars === null ? null : bars / barsPerYear,
  };
}
