// An average with a memory starts afresh after each undefined bar, from the mean of its next n values.
import type { Kernel } from "../expression.ts";
import { finite, gap, period } from "./numbers.ts";

/** Smooths from `from` up to the next undefined bar, and gives that bar's index. */
function smoothRun(out: Float64Array, x: Float64Array, from: number, n: number, weight: number): number {
  const count = out.length;
  let i = from;
  let average = 0;
  for (; i < from + n; i++) {
    if (i === count || Number.isNaN(x[i])) return i;
    average += x[i] / n;
    out[i] = NaN;
  }
  out[i - 1] = finite(average);
  const kept = 1 - weight;
  const keptTwice = kept * kept;
  // Two bars a step, both from the same average, which halves the chain of dependent operations.
  for (; i < count; i += 2) {
    const first = weight * x[i];
    if (Number.isNaN(first)) return i;
    out[i] = finite(kept * average + first);
    if (i + 1 === count || Number.isNaN(x[i + 1])) return i + 1;
    average = keptTwice * average + (kept * first + weight * x[i + 1]);
    out[i + 1] = finite(average);
  }
  return count;
}

/** `skip` bars at the start of each run of defined values are passed over. */
function smooth(out: Float64Array, x: Float64Array, n: number, weight: number, skip = 0): void {
  for (let i = 0; i < out.length; i++) {
    for (const first = i + skip; i < first && i < out.length && !Number.isNaN(x[i]); i++) out[i] = NaN;
    i = smoothRun(out, x, i, n, weight);
    if (i < out.length) out[i] = NaN;
  }
}

export const ema: Kernel = (out, [x], [n]) => smooth(out, x, period(n), 2 / (period(n) + 1));

export const rma: Kernel = (out, [x], [n]) => smooth(out, x, period(n), 1 / period(n));

/** As in TA-Lib, the fast average is seeded on the same bar as the slow one, from the latest values. */
export const macd: Kernel = (out, [x, slowAverage], [first, second]) => {
  const fast = Math.min(period(first), period(second));
  const slow = Math.max(period(first), period(second));
  smooth(out, x, fast, 2 / (fast + 1), slow - fast);
  for (let i = 0; i < out.length; i++) out[i] = finite(gap(out[i], slowAverage[i]));
};

/** Wilder's directional indicator. TA-Lib seeds its totals with n − 1 bars, and smooths from the nth. */
export const directional: Kernel = (out, [toward, against, range], [bars]) => {
  const n = period(bars);
  const kept = 1 - 1 / n;
  for (let i = 0, seen = 0, moves = 0, ranges = 0; i < out.length; i++) {
    out[i] = NaN;
    if (Number.isNaN(toward[i] + against[i] + range[i])) {
      seen = moves = ranges = 0;
      continue;
    }
    const decay = ++seen < n ? 1 : kept;
    moves = decay * moves + (toward[i] > 0 && gap(toward[i], against[i]) > 0 ? toward[i] : 0);
    ranges = decay * ranges + range[i];
    if (seen >= n) out[i] = ranges === 0 ? 0 : finite((100 * moves) / ranges);
  }
};
