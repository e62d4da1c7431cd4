import { cutSeries } from "#engine/market/cut";
import { paceOf } from "#engine/market/pace";
import { prepareSeries } from "#engine/market/prepare";
import type { Market, RawSeries, Series } from "#engine/market/series";
import { countBefore } from "#engine/market/time";
import { digestOf, fingerprintOf } from "../digest.ts";
import type { Shaping } from "./dataset.ts";

export interface Fingerprinted {
  market: Market;
  fingerprint: string;
}

const isShared = (series: Series) => series.close.buffer instanceof SharedArrayBuffer;

/** Adjusted, with no blank price, and on buffers that workers share. */
export function prepareShared(raw: RawSeries, adjust: boolean): Series {
  const series = prepareSeries(raw, adjust);
  return isShared(series) ? series : cutSeries(series, Infinity);
}

/** The pace comes from the bars before the anchor, so a revealed market keeps that of its visible part. */
export function toMarket(series: Series[], shaping: Shaping, anchor: number): Fingerprinted {
  const pace = paceOf(series.map(({ time }) => time.subarray(0, countBefore(time, anchor))));
  const { barLength } = pace;
  const barsPerYear = shaping.barsPerYear ?? pace.barsPerYear;
  const fingerprint = fingerprintOf(series);
  const key = digestOf([fingerprint, series[0].name, barsPerYear, barLength]);
  return { market: { key, series, barsPerYear, barLength }, fingerprint };
}
