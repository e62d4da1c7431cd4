// Bailey and López de Prado's probabilistic and deflated Sharpe ratios. Every ratio here is per bar,
// unless it says otherwise.
import normalCdf from "@stdlib/stats-base-dists-normal-cdf";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import type { Moments } from "./moments.ts";

type Track = Pick<Moments, "count" | "sharpe" | "skewness" | "kurtosis">;

const EULER = 0.5772156649015329;

const cdf = normalCdf.factory(0, 1);
const quantile = normalQuantile.factory(0, 1);

/** The standard error of a Sharpe ratio, times √(T − 1). */
function errorScale({ count, sharpe, skewness, kurtosis }: Track): number | null {
  const variance = 1 - skewness * sharpe + ((kurtosis - 1) * sharpe * sharpe) / 4;
  return count > 1 && variance > 0 ? Math.sqrt(variance) : null;
}

/** The probability that the true Sharpe ratio is above `benchmark`. Against `luck`, it is the deflated ratio. */
export function probabilisticSharpe(track: Track, benchmark = 0): number | null {
  const scale = errorScale(track);
  return scale === null ? null : cdf(((track.sharpe - benchmark) * Math.sqrt(track.count - 1)) / scale);
}

/** The best Sharpe ratio to expect from so many trials with no edge, whose ratios have this variance. */
export function luck(trials: number, variance: number): number {
  if (trials <= 1) return 0;
  return (
    -Math.sqrt(variance) * ((1 - EULER) * quantile(1 / trials) + EULER * quantile(1 / (trials * Math.E)))
  );
}

/**
 * How many bars like these, in all, would beat luck with this confidence. `benchmark` is the luck at the
 * track's present length: on a longer one it shrinks, as 1 ÷ √T. Null if no length would do.
 */
export function barsNeeded(track: Track, benchmark: number, confidence = 0.95): number | null {
  const scale = errorScale(track);
  if (scale === null || track.sharpe <= 0) return null;
  return 1 + ((quantile(confidence) * scale + benchmark * Math.sqrt(track.count - 1)) / track.sharpe) ** 2;
}

/** How often a true yearly Sharpe ratio passes a one-sided 5% test on a holdout of this length. */
export const holdoutPower = (years: number, sharpe = 1): number =>
  cdf(sharpe * Math.sqrt(years) - quantile(0.95));
