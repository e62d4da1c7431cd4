// The bars are cut into blocks of n, so a window is a tail of one block and a head of the next. Nothing is
// ever taken back out of a total: no error builds up, and a NaN spoils only the windows that hold it.
import type { Kernel } from "../expression.ts";
import { finite, period } from "./numbers.ts";

/** Sets the tails of the first block, where only the last bar has a whole window. */
function openFirstBlock(out: Float64Array, n: number, empty: number): void {
  out.fill(NaN, 0, n).fill(empty, n - 1, n);
}

function windowSums(out: Float64Array, x: Float64Array, n: number, divisor: number): void {
  const count = out.length;
  openFirstBlock(out, n, 0);
  let start = 0;
  // One pass takes a block's heads and leaves its tails in the next block: the two sums run side by side.
  for (; start + 2 * n <= count; start += n) {
    for (let i = start, back = start + n - 1, head = 0, tail = 0; back >= start; i++, back--) {
      head += x[i];
      out[i] = finite((out[i] + head) / divisor);
      out[back + n] = tail;
      tail += x[back];
    }
  }
  if (start + n < count) {
    for (let back = start + n - 1, tail = 0; back >= start; tail += x[back--]) {
      if (back + n < count) out[back + n] = tail;
    }
  }
  for (; start < count; start += n) {
    for (let i = start, end = Math.min(start + n, count), head = 0; i < end; i++) {
      head += x[i];
      out[i] = finite((out[i] + head) / divisor);
    }
  }
}

export const sum: Kernel = (out, [x], [n]) => windowSums(out, x, period(n), 1);

export const sma: Kernel = (out, [x], [n]) => windowSums(out, x, period(n), period(n));

export const wma: Kernel = (out, [x], [bars]) => {
  const n = period(bars);
  const weights = (n * (n + 1)) / 2;
  openFirstBlock(out, n, 0);
  for (let start = 0; start < out.length; start += n) {
    const end = Math.min(start + n, out.length);
    for (let back = start - 1, tail = 0, weighted = 0; start > 0 && back >= start - n; back--) {
      if (back + n < end) out[back + n] = weighted;
      tail += x[back];
      weighted += tail;
    }
    for (let i = start, head = 0, weighted = 0; i < end; i++) {
      head += x[i];
      weighted += (i - start) * x[i];
      out[i] = finite((out[i] + weighted + (n - i + start) * head) / weights);
    }
  }
};

/** Math.max, which is slower for its care over the sign of zero. */
const greater = (best: number, value: number): number => (value > best || Number.isNaN(value) ? value : best);

/** With `side` −1 it finds the lowest. */
function windowExtremes(out: Float64Array, x: Float64Array, n: number, side: number): void {
  openFirstBlock(out, n, -Infinity);
  for (let start = 0; start < out.length; start += n) {
    const end = Math.min(start + n, out.length);
    for (let back = start - 1, tail = -Infinity; start > 0 && back >= start - n; back--) {
      if (back + n < end) out[back + n] = tail;
      tail = greater(tail, side * x[back]);
    }
    for (let i = start, head = -Infinity; i < end; i++) {
      head = greater(head, side * x[i]);
      out[i] = side * greater(out[i], head);
    }
  }
}

export const highest: Kernel = (out, [x], [n]) => windowExtremes(out, x, period(n), 1);

export const lowest: Kernel = (out, [x], [n]) => windowExtremes(out, x, period(n), -1);
