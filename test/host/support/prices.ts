import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { RawSeries } from "#engine/market/series";
import { DAY, isoTime } from "#engine/market/time";
import { normal, seededRandom } from "#engine/statistics/random";

export type Bar = { time: number; open: number; high: number; low: number; close: number; volume: number };

export const START = Date.UTC(2015, 0, 1);

/** The date of the daily bar with this index. */
export const day = (index: number) => isoTime(START + index * DAY).slice(0, 10);

/** A made-up random walk that trades round the clock. More bars of one seed continue the same market. */
export function walk(seed: number, count: number, step = DAY, price = 100): Bar[] {
  const random = seededRandom(seed);
  const move = () => Math.exp(0.02 * Math.sqrt(step / DAY) * normal(random));
  return Array.from({ length: count }, (_, index) => {
    const open = price * move() ** 0.1;
    const close = (price = open * move());
    const [high, low] = [
      Math.max(open, close) * (1 + random() / 200),
      Math.min(open, close) * (1 - random() / 200),
    ];
    return { time: START + index * step, open, high, low, close, volume: 1000 + 1000 * random() };
  });
}

export const rescaled = (bars: Bar[], factor: number): Bar[] =>
  bars.map((bar) => ({
    ...bar,
    open: bar.open * factor,
    high: bar.high * factor,
    low: bar.low * factor,
    close: bar.close * factor,
  }));

/** The same dates, with other prices from one bar on. */
export function overwritten(bars: Bar[], from: number, seed: number): Bar[] {
  const other = walk(seed, bars.length, DAY, 5000);
  return bars.map((bar, index) => (index < from ? bar : { ...other[index], time: bar.time }));
}

/** One bar for each run of bars with the same key, stamped as the first or the last of them. */
export function coarser(
  bars: Bar[],
  keyOf: (time: number) => unknown,
  stamp: "first" | "last" = "first",
): Bar[] {
  const merged = new Map<unknown, Bar>();
  for (const bar of bars) {
    const first = merged.get(keyOf(bar.time)) ?? bar;
    const [high, low] = [Math.max(first.high, bar.high), Math.min(first.low, bar.low)];
    merged.set(keyOf(bar.time), {
      ...bar,
      time: (stamp === "first" ? first : bar).time,
      open: first.open,
      high,
      low,
    });
  }
  return [...merged.values()];
}

export function toSeries(bars: Bar[]): RawSeries {
  const column = (name: keyof Bar) => Float64Array.from(bars, (bar) => bar[name]);
  return { name: "made-up", time: column("time"), close: column("close"), extras: new Map() };
}

/** Writes one symbol, or several in long form. Gives the path. */
export function writePrices(folder: string, name: string, prices: Bar[] | Record<string, Bar[]>): string {
  const row = (bar: Bar) => [isoTime(bar.time), bar.open, bar.high, bar.low, bar.close, bar.volume].join();
  const header = "date,open,high,low,close,volume";
  const lines = Array.isArray(prices)
    ? [header, ...prices.map(row)]
    : [
        `symbol,${header}`,
        ...Object.entries(prices).flatMap(([symbol, bars]) => bars.map((bar) => `${symbol},${row(bar)}`)),
      ];
  writeFileSync(join(folder, name), lines.join("\n"));
  return join(folder, name);
}
