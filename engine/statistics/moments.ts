import { mean } from "./summary.ts";

export interface Moments {
  count: number;
  mean: number;
  /** Dividing by n − 1. */
  deviation: number;
  /** Per bar, and 0 where the returns never vary. */
  sharpe: number;
  /** These two divide by n. The kurtosis is raw: 3 for a normal distribution. */
  skewness: number;
  kurtosis: number;
}

export function moments(returns: Float64Array): Moments {
  const count = returns.length;
  const centre = count === 0 ? 0 : mean(returns);
  let squares = 0;
  let cubes = 0;
  let fourths = 0;
  for (let i = 0; i < count; i++) {
    const away = returns[i] - centre;
    const square = away * away;
    squares += square;
    cubes += square * away;
    fourths += square * square;
  }
  if (!varies(squares, count * centre * centre)) {
    return { count, mean: centre, deviation: 0, sharpe: 0, skewness: 0, kurtosis: 3 };
  }
  const deviation = Math.sqrt(squares / (count - 1));
  const spread = squares / count;
  return {
    count,
    mean: centre,
    deviation,
    sharpe: centre / deviation,
    skewness: cubes / count / (spread * Math.sqrt(spread)),
    kurtosis: fourths / count / (spread * spread),
  };
}

/** Equal returns leave a trace of rounding in their squared deviations, which must not pass for risk. */
const varies = (squaredDeviations: number, squaredMeans: number): boolean =>
  squaredDeviations > 1e-12 * squaredMeans;

/** The Sharpe ratio per bar, from the total of the returns and that of their squares. */
export function sharpeOfSums(sum: number, squares: number, count: number): number {
  const squaredMeans = (sum * sum) / count;
  const squaredDeviations = squares - squaredMeans;
  return varies(squaredDeviations, squaredMeans)
    ? sum / count / Math.sqrt(squaredDeviations / (count - 1))
    : 0;
}
