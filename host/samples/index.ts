import { noiseSeries, plantedTrendSeries, universeSeries } from "#engine/market/made-up";
import type { RawSeries } from "#engine/market/series";
import { Problem } from "#engine/problem";
import { didYouMean } from "#engine/suggest";
import type { SampleInfo } from "../api/types.ts";
import { loadStock, type Stock } from "./stocks.ts";

type Sample = [info: SampleInfo, load: () => RawSeries[]];

const real = (id: string, title: string, ...names: Stock[]): Sample => [
  { id, title, madeUp: false, credit: "Real daily prices from bokeh_sampledata (BSD-3-Clause)." },
  () => names.map(loadStock),
];

const madeUp = (id: string, title: string, truth: string, load: () => RawSeries[]): Sample => [
  { id, title, madeUp: true, credit: `Made-up prices. ${truth}` },
  load,
];

const CATALOGUE = [
  real("aapl", "Apple, 2000 to 2013", "AAPL"),
  real("msft", "Microsoft, 2000 to 2013", "MSFT"),
  real("ibm", "IBM, 2000 to 2013", "IBM"),
  real("goog", "Google, 2004 to 2013", "GOOG"),
  real("tech-stocks", "Four technology stocks, 2000 to 2013", "AAPL", "GOOG", "IBM", "MSFT"),
  madeUp("noise", "Pure noise (made up)", "No rule has an edge on them.", () => [noiseSeries(1)]),
  madeUp(
    "planted-trend",
    "Planted trend (made up)",
    "They have trends that a moving average can catch.",
    () => [plantedTrendSeries(2)],
  ),
  madeUp("universe", "Forty stocks (made up)", "They have mild momentum, late listings and delistings.", () =>
    universeSeries(2),
  ),
];

export const SAMPLES: SampleInfo[] = CATALOGUE.map(([info]) => info);

export function loadSample(id: string): RawSeries[] {
  const sample = CATALOGUE.find(([info]) => info.id === id);
  if (sample) return sample[1]();
  const ids = SAMPLES.map((info) => info.id);
  throw new Problem("unknown-sample", `There is no sample "${id}".${didYouMean(id, ids)}`);
}
