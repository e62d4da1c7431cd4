// Each of these is NaN for no values.
import { countBefore } from "../market/time.ts";

export function mean(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total / values.length;
}

/** Dividing by n. */
export function variance(values: ArrayLike<number>): number {
  const centre = mean(values);
  let total = 0;
  for (let i = 0; i < values.length; i++) total += (values[i] - centre) * (values[i] - centre);
  return total / values.length;
}

/** The value a share `p` of the way along, on a line between its two neighbours. */
export function quantile(sorted: ArrayLike<number>, p: number): number {
  const position = p * (sorted.length - 1);
  const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
  if (sorted.length === 0) return NaN;
  return below === above ? below : below + (position % 1) * (above - below);
}

export const median = (values: ArrayLike<number>): number => quantile(Float64Array.from(values).sort(), 0.5);

/** Ranks less their mean. Tied values share the mean of their ranks. */
function centredRanks(values: ArrayLike<number>): Float64Array {
  const rising = Float64Array.from(values).sort();
  const negated = rising.map((value) => -value).reverse();
  return Float64Array.from(
    values,
    (value) => (countBefore(rising, value) - countBefore(negated, -value)) / 2,
  );
}

/** Rank correlation. NaN where either side is all one value. */
export function spearman(a: ArrayLike<number>, b: ArrayLike<number>): number {
  const [ranksA, ranksB] = [centredRanks(a), centredRanks(b)];
  return mean(ranksA.map((rank, i) => rank * ranksB[i])) / Math.sqrt(variance(ranksA) * variance(ranksB));
}
