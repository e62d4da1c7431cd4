/** One symbol's bars, oldest first. Every column is as long as `time`. */
export interface Series {
  name: string;
  /** When each bar opens, in milliseconds of UTC. Strictly rising. */
  time: Float64Array;
  close: Float64Array;
  /** Absent where the file has closes only. */
  open?: Float64Array;
  high?: Float64Array;
  low?: Float64Array;
  /** NaN where the file gives none, here and in `extras`. */
  volume?: Float64Array;
  /** The file's other numeric columns, under names that a formula can use. */
  extras: Map<string, Float64Array>;
}

/** Bars as a file gives them: not adjusted, and with NaN for any blank but a close. */
export interface RawSeries extends Series {
  adjustedClose?: Float64Array;
}

/** What a Data node hands on. It ends at the anchor, so it has nothing to leak. */
export interface Market {
  /** Equal for equal contents. Caches rest on it. */
  key: string;
  /** Equal for all cuts of the same prices, so that work on the bars they share is done once. */
  origin?: string;
  /** Ordered by name, each with at least one bar and no blank price. */
  series: Series[];
  barsPerYear: number;
  /** The usual length of a bar in milliseconds. */
  barLength: number;
}

/** A copy of the series with every column, `time` included, put through `change`. */
export function mapColumns<S extends RawSeries>(
  series: S,
  change: (column: Float64Array) => Float64Array,
): S {
  const changed = { ...series, time: change(series.time), close: change(series.close) };
  for (const name of ["open", "high", "low", "volume", "adjustedClose"] as const) {
    const column = series[name];
    if (column) Object.assign(changed, { [name]: change(column) });
  }
  changed.extras = new Map([...series.extras].map(([name, column]) => [name, change(column)]));
  return changed;
}
