// Markets made from other markets.
import { Problem } from "../problem.ts";
import { didYouMean } from "../suggest.ts";
import { paceOf } from "./pace.ts";
import { mapColumns, type Market, type Series } from "./series.ts";
import { countBefore } from "./time.ts";

export const symbolsOf = (market: Market): string[] => market.series.map(({ name }) => name);

/** In bar steps: what one simulation of it costs. */
export const sizeOf = (market: Market): number =>
  market.series.reduce((bars, { time }) => bars + time.length, 0);

export function seriesNamed(market: Market, symbol: string): Series {
  const series = market.series.find(({ name }) => name === symbol);
  if (series) return series;
  throw new Problem(
    "unknown-symbol",
    `The data has no symbol "${symbol}" before the anchor.${didYouMean(symbol, symbolsOf(market))}`,
  );
}

export function selectSymbols(market: Market, symbols: string[]): Market {
  const wanted = new Set(symbols.map((symbol) => seriesNamed(market, symbol)));
  const series = market.series.filter((one) => wanted.has(one));
  if (series.length === market.series.length) return market;
  const selected = { ...market, series, key: JSON.stringify([market.key, series.map(({ name }) => name)]) };
  const pace = (of: Market) => paceOf(of.series.map(({ time }) => time));
  // Stocks picked from among coins have a stock's year, unless the user has set its length.
  return pace(market).barsPerYear === market.barsPerYear ? { ...selected, ...pace(selected) } : selected;
}

const samePrices = (a: Series, b: Series): boolean =>
  a === b ||
  (a.time.length === b.time.length &&
    a.close.every((close, bar) => close === b.close[bar] && a.time[bar] === b.time[bar]));

/** All the symbols of several markets, for one pool of capital to trade. */
export function mergeMarkets(markets: Market[]): Market {
  const [first] = markets;
  if (markets.every(({ key }) => key === first.key)) return first;
  if (markets.some(({ barLength }) => barLength !== first.barLength)) {
    throw new Problem(
      "mixed-bars",
      "Its models trade bars of different lengths, which one book cannot hold. Give them data of one bar size.",
    );
  }
  const byName = new Map<string, Series>();
  for (const one of markets.flatMap(({ series }) => series)) {
    if (!samePrices(byName.get(one.name) ?? one, one)) {
      throw new Problem(
        "symbol-clash",
        `Two Data nodes give different prices for "${one.name}". Wire its models to the same Data node.`,
      );
    }
    byName.set(one.name, one);
  }
  return {
    key: JSON.stringify(markets.map(({ key }) => key)),
    series: [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1)),
    barsPerYear: Math.max(...markets.map(({ barsPerYear }) => barsPerYear)),
    barLength: first.barLength,
  };
}

/** The bars before `end`, as views. A symbol listed later keeps its first bar, so that every name still resolves. */
export function headOf(market: Market, end: number): Market {
  const series = market.series.map((one) => {
    const bars = Math.max(1, countBefore(one.time, end));
    return mapColumns(one, (column) => column.subarray(0, bars));
  });
  const key = `${market.key}<${end}`;
  return { ...market, series, key, origin: key };
}
