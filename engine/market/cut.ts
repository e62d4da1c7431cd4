import { mapColumns, type RawSeries } from "./series.ts";
import { countBefore } from "./time.ts";

/**
 * The bars before the anchor, copied: a view would carry its whole buffer, holdout and all, into any
 * message. The copies are in shared memory, so workers read them at no cost.
 */
export function cutSeries<S extends RawSeries>(series: S, anchor: number): S {
  const bars = countBefore(series.time, anchor);
  return mapColumns(series, (column) => {
    const copy = new Float64Array(new SharedArrayBuffer(bars * Float64Array.BYTES_PER_ELEMENT));
    copy.set(column.subarray(0, bars));
    return copy;
  });
}
