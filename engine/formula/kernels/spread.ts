import { countBefore } from "../../market/time.ts";
import { type Kernel, TIE } from "../expression.ts";
import { finite, gap, period } from "./numbers.ts";

/**
 * Each window's covariance, dividing by n, from heads and tails of blocks as in windows.ts. Values are
 * measured from the block's first, which is in each of its windows, so large prices cancel no digits.
 */
function covariances(out: Float64Array, a: Float64Array, b: Float64Array, n: number): void {
  if (n > out.length) return void out.fill(NaN);
  const [tailsA, tailsB, tailsAB] = [new Float64Array(n), new Float64Array(n), new Float64Array(n)];
  const share = 1 / n;
  tailsAB.fill(NaN, 0, n - 1);
  for (let start = 0; start < out.length; start += n) {
    const originA = a[start];
    const originB = b[start];
    for (let slot = n - 2, sumA = 0, sumB = 0, sumAB = 0; start > 0 && slot >= 0; slot--) {
      const fromA = a[start - n + slot + 1] - originA;
      const fromB = b[start - n + slot + 1] - originB;
      tailsA[slot] = sumA += fromA;
      tailsB[slot] = sumB += fromB;
      tailsAB[slot] = sumAB += fromA * fromB;
    }
    const slots = Math.min(n, out.length - start);
    for (let slot = 0, sumA = 0, sumB = 0, sumAB = 0; slot < slots; slot++) {
      const fromA = a[start + slot] - originA;
      const fromB = b[start + slot] - originB;
      sumA += fromA;
      sumB += fromB;
      sumAB += fromA * fromB;
      const products = sumAB + tailsAB[slot];
      out[start + slot] = (products - (sumA + tailsA[slot]) * (sumB + tailsB[slot]) * share) * share;
    }
  }
}

export const stdev: Kernel = (out, [x], [n]) => {
  covariances(out, x, x, period(n));
  for (let i = 0; i < out.length; i++) {
    const deviation = Math.sqrt(Math.abs(out[i]));
    out[i] = deviation <= TIE * Math.abs(x[i]) ? 0 : finite(deviation);
  }
};

export const correlation: Kernel = (out, [a, b, deviationA, deviationB], [n]) => {
  covariances(out, a, b, period(n));
  for (let i = 0; i < out.length; i++) {
    const scale = deviationA[i] * deviationB[i];
    out[i] = scale === 0 ? 0 : Math.max(-1, Math.min(1, finite(out[i] / scale)));
  }
};

/** The mean absolute deviation has no running form, so this one costs n steps a bar. */
export const cci: Kernel = (out, [typical, mean], [bars]) => {
  const n = period(bars);
  out.fill(NaN, 0, n - 1);
  for (let i = n - 1; i < out.length; i++) {
    const centre = mean[i];
    let distances = 0;
    for (let back = i - n + 1; back <= i; back++) distances += Math.abs(typical[back] - centre);
    const away = gap(typical[i], centre);
    out[i] = away === 0 ? 0 : finite((away * n) / (0.015 * distances));
  }
};

export const percentRank: Kernel = (out, [x], [bars]) => {
  const n = period(bars);
  out.fill(NaN);
  if (n >= out.length) return;
  const sorted = new Float64Array(n);
  for (let i = n, defined = countDefined(x, n); i < out.length; i++) {
    const value = x[i];
    if (Number.isNaN(value)) defined = 0;
    else if (defined++ >= n) {
      if (defined === n + 1) sorted.set(x.subarray(i - n, i).toSorted());
      out[i] = (100 * countBefore(sorted, value - TIE * Math.abs(value))) / n;
      const leaving = countBefore(sorted, x[i - n]);
      let arriving = countBefore(sorted, value);
      if (arriving > leaving) sorted.copyWithin(leaving, leaving + 1, arriving--);
      else sorted.copyWithin(arriving + 1, arriving, leaving);
      sorted[arriving] = value;
    }
  }
};

/** How many values in a row are defined just before `end`. */
function countDefined(x: Float64Array, end: number): number {
  return end - 1 - x.subarray(0, end).findLastIndex(Number.isNaN);
}
