import { normal, type Random } from "#engine/statistics/random";

/** Normal returns with a deviation of 1% and this Sharpe ratio per bar. */
export const noise = (count: number, random: Random, sharpe = 0) =>
  Float64Array.from({ length: count }, () => 0.01 * (normal(random) + sharpe));
