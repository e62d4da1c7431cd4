import { Lru } from "../lru.ts";
import type { Market, Series } from "./series.ts";
import { dayOf } from "./time.ts";
import { unionOfTimes } from "./union.ts";

const SILENT = 0;
export const TRADING = 1;
/** Not listed yet, or silent for so long that it counts as delisted. */
export const DORMANT = 2;

const SILENT_DAYS_TO_DELIST = 10;

/** A market on one calendar, as the book reads it. Tables hold bar b of symbol s at b × symbols + s. */
export interface Frame {
  time: Float64Array;
  bars: number;
  symbols: number;
  barsPerYear: number;
  /** Where a symbol has no bar, both repeat its last close, so that it earns nothing. */
  open: Float64Array;
  close: Float64Array;
  /** Null where every symbol has every bar. */
  presence: Uint8Array | null;
  /** Bars on which a symbol may have to be closed, or may trade again. Rising. */
  alerts: number[];
  /** For each symbol, where each of its own bars falls. Null where that is the same index. */
  places: (Int32Array | null)[];
}

/** Where each of some rising times stands among all. Null where they are all. */
export function placesAmong(all: Float64Array, some: Float64Array): Int32Array | null {
  if (some.length === all.length) return null;
  const places = new Int32Array(some.length);
  for (let own = 0, bar = 0; own < some.length; bar++) if (all[bar] === some[own]) places[own++] = bar;
  return places;
}

function tradingDayNumbers(time: Float64Array, barsPerYear: number): Float64Array {
  const daysABar = Math.max(1, 252 / barsPerYear);
  const days = new Float64Array(time.length);
  for (let bar = 1; bar < time.length; bar++) {
    days[bar] = days[bar - 1] + (dayOf(time[bar]) > dayOf(time[bar - 1]) ? daysABar : 0);
  }
  return days;
}

function align(series: Series[], time: Float64Array, barsPerYear: number) {
  const symbols = series.length;
  const close = new Float64Array(time.length * symbols);
  const open = series.some((one) => one.open) ? new Float64Array(close.length) : close;
  const presence = new Uint8Array(close.length);
  const days = tradingDayNumbers(time, barsPerYear);
  const alerts = new Set<number>();
  series.forEach((one, symbol) => {
    const opens = one.open ?? one.close;
    for (let bar = 0, own = -1, lastDay = -Infinity; bar < time.length; bar++) {
      const at = bar * symbols + symbol;
      const trades = own + 1 < one.time.length && one.time[own + 1] === time[bar];
      if (trades) {
        own++;
        lastDay = days[bar];
      }
      const price = one.close[Math.max(own, 0)];
      open[at] = trades ? opens[own] : price;
      close[at] = price;
      presence[at] = trades ? TRADING : days[bar] - lastDay >= SILENT_DAYS_TO_DELIST ? DORMANT : SILENT;
      if (bar > 0 && (presence[at] === DORMANT) !== (presence[at - symbols] === DORMANT))
        alerts.add(bar).add(bar + 1);
    }
  });
  return { open, close, presence, alerts: [...alerts].sort((a, b) => a - b) };
}

function buildFrame({ series, barsPerYear }: Market): Frame {
  const time = unionOfTimes(series.map((one) => one.time));
  const places = series.map((one) => placesAmong(time, one.time));
  const [first] = series;
  const { open, close, presence, alerts } =
    series.length === 1
      ? { open: first.open ?? first.close, close: first.close, presence: null, alerts: [] }
      : align(series, time, barsPerYear);
  const hasGaps = places.some((own) => own !== null);
  return {
    time,
    bars: time.length,
    symbols: series.length,
    barsPerYear,
    open,
    close,
    presence: hasGaps ? presence : null,
    alerts,
    places,
  };
}

const frames = new Lru<Frame>(120e6);

export function frameOf(market: Market): Frame {
  const cached = frames.get(market.key);
  if (cached) return cached;
  const frame = buildFrame(market);
  // It also keeps the market's own columns alive, and the book's running sums.
  return frames.set(market.key, frame, 1e5 + frame.close.length * (frame.symbols === 1 ? 64 : 24));
}

const calendars = new WeakMap<Market, Float64Array>();

/** The times of a market's bars, without the cost of aligning its prices. */
export function calendarOf(market: Market): Float64Array {
  let time = calendars.get(market);
  if (!time) calendars.set(market, (time = unionOfTimes(market.series.map((one) => one.time))));
  return time;
}
