import type { RawSeries, Series } from "./series.ts";

/** Adjusted ÷ close for each bar, or null where that is 1 throughout. A blank keeps the bar before's factor. */
function factorsOf({ close, adjustedClose }: RawSeries): Float64Array | null {
  if (!adjustedClose) return null;
  const factors = new Float64Array(close.length);
  let factor = 1;
  let changes = false;
  for (let bar = 0; bar < close.length; bar++) {
    if (adjustedClose[bar] > 0) factor = adjustedClose[bar] / close[bar];
    factors[bar] = factor;
    changes ||= factor !== 1;
  }
  return changes ? factors : null;
}

/** The first bar with a blank, or -1. */
export function firstBlank(column: Float64Array): number {
  for (let bar = 0; bar < column.length; bar++) if (Number.isNaN(column[bar])) return bar;
  return -1;
}

const filled = (column: Float64Array | undefined, fill: (bar: number) => number): Float64Array | undefined =>
  column && firstBlank(column) >= 0
    ? column.map((price, bar) => (Number.isNaN(price) ? fill(bar) : price))
    : column;

/** Bars ready to trade on. No bar depends on a later one, so a series may be cut before or after. */
export function prepareSeries(raw: RawSeries, adjust: boolean): Series {
  const { adjustedClose, ...series } = raw;
  const { close } = raw;
  const open = filled(raw.open, (bar) => close[bar]);
  const high = filled(raw.high, (bar) => Math.max((open ?? close)[bar], close[bar]));
  const low = filled(raw.low, (bar) => Math.min((open ?? close)[bar], close[bar]));

  const factors = adjust ? factorsOf(raw) : null;
  for (const [name, column] of Object.entries({ open, high, low })) {
    if (column)
      Object.assign(series, { [name]: factors ? column.map((price, bar) => price * factors[bar]) : column });
  }
  if (factors) series.close = close.map((price, bar) => adjustedClose![bar] || price * factors[bar]);
  return series;
}
