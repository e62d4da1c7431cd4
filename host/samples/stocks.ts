import type { RawSeries } from "#engine/market/series";
import { DAY } from "#engine/market/time";
import stocks from "./stocks.json" with { type: "json" };

export type Stock = keyof typeof stocks;

/** Each column is stored as whole steps from one bar to the next: days, cents, or hundreds of shares. */
function unpack(steps: string, scale: (total: number) => number): Float64Array {
  let total = 0;
  return Float64Array.from(steps.split(" "), (step) => scale((total += Number(step))));
}

export function loadStock(name: Stock): RawSeries {
  const packed = stocks[name];
  const dollars = (steps: string): Float64Array => unpack(steps, (cents) => cents / 100);
  return {
    name,
    time: unpack(packed.day, (days) => days * DAY),
    open: dollars(packed.open),
    high: dollars(packed.high),
    low: dollars(packed.low),
    close: dollars(packed.close),
    adjustedClose: dollars(packed.adjustedClose),
    volume: unpack(packed.volume, (lots) => lots * 100),
    extras: new Map(),
  };
}
