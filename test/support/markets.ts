import { createHash } from "node:crypto";
import { paceOf } from "#engine/market/pace";
import { mapColumns } from "#engine/market/series";
import { DAY, isoTime } from "#engine/market/time";
import { normal, seededRandom } from "#engine/statistics/random";

export const digest = (text) => createHash("sha256").update(text).digest("hex");

export const FIRST_DAY = Date.UTC(2020, 0, 1);

/** Rows are closes, or [open, high, low, close], on consecutive days. */
export function seriesOf(name, rows, first = FIRST_DAY, step = DAY) {
  const column = (field) => Float64Array.from(rows, (row) => row[field]);
  const time = Float64Array.from(rows, (_, bar) => first + bar * step);
  if (typeof rows[0] === "number") return { name, time, close: Float64Array.from(rows), extras: new Map() };
  return {
    name,
    time,
    open: column(0),
    high: column(1),
    low: column(2),
    close: column(3),
    extras: new Map(),
  };
}

export function randomSeries(name, seed, bars, volatility = 0.02) {
  const random = seededRandom(seed);
  let close = 100;
  const rows = Array.from({ length: bars }, () => {
    const open = close * Math.exp(0.3 * volatility * normal(random));
    close = open * Math.exp(volatility * normal(random));
    const wick = () => 1 + volatility * random();
    return [open, Math.max(open, close) * wick(), Math.min(open, close) / wick(), close];
  });
  return seriesOf(name, rows);
}

export const keepBars = (series, keep) =>
  mapColumns(series, (column) => column.filter((_, bar) => keep(bar)));

/** The prices from `bar` on replaced by others. */
export function withOtherPrices(series, bar, seed) {
  const other = randomSeries("other", seed, series.time.length);
  const changed = { ...series };
  for (const column of ["open", "high", "low", "close"]) {
    if (series[column])
      changed[column] = series[column].map((price, at) => (at < bar ? price : other[column][at]));
  }
  return changed;
}

export function marketOf(...series) {
  const key = digest(
    series.map((one) => [one.name, one.time, one.open, one.high, one.low, one.close].join()).join(),
  );
  return { key, series, ...paceOf(series.map(({ time }) => time)) };
}

/** Several series are written in long form. */
export function csvOf(...series) {
  const named = series.length > 1;
  const lines = series.flatMap(({ name, time, open, high, low, close }) =>
    Array.from(time, (at, bar) => {
      const prices = [open, high, low, close].map((column) => Number(column[bar].toPrecision(8)));
      return [isoTime(at).slice(0, 19).replace("T", " "), ...(named ? [name] : []), ...prices].join();
    }),
  );
  return `date,${named ? "symbol," : ""}open,high,low,close\n${lines.join("\n")}\n`;
}
