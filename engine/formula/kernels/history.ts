import type { Kernel } from "../expression.ts";
import { barsBack, finite, gap } from "./numbers.ts";

export const lag: Kernel = (out, [x], [bars]) => {
  const n = Math.min(barsBack(bars), out.length);
  out.fill(NaN, 0, n).set(x.subarray(0, out.length - n), n);
};

export const change: Kernel = (out, [x], [bars]) => {
  const n = barsBack(bars);
  out.fill(NaN, 0, n);
  for (let i = n; i < out.length; i++) out[i] = finite(gap(x[i] / x[i - n], 1));
};

export const barsSince: Kernel = (out, [condition]) => {
  for (let i = 0, latest = NaN; i < out.length; i++) {
    if (Math.abs(condition[i]) > 0) latest = i;
    out[i] = i - latest;
  }
};

/** A bar with no volume is undefined, and the total goes on after it. */
export const obv: Kernel = (out, [close, volume]) => {
  for (let i = 0, total = 0; i < out.length; i++) {
    const flow = i === 0 ? volume[i] : Math.sign(gap(close[i], close[i - 1])) * volume[i];
    out[i] = Number.isNaN(flow) ? NaN : finite((total += flow));
  }
};
