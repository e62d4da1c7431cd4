// Binds a model's formulas to its data.
import { type Scope, type Term, termOf } from "../formula/evaluate/terms.ts";
import type { Expression } from "../formula/expression.ts";
import { createResolver } from "../formula/resolve.ts";
import type { Params } from "../formula/syntax.ts";
import { seriesNamed, symbolsOf } from "../market/derive.ts";
import { knownBars } from "../market/join.ts";
import { barLengthOf } from "../market/pace.ts";
import type { Market, Series } from "../market/series.ts";
import { DAY } from "../market/time.ts";
import { Problem } from "../problem.ts";
import type { Model, Outside, Reading } from "./model.ts";

export function columnsOf(market: Market): string[] {
  return [
    ...new Set(
      market.series.flatMap(({ volume, extras }) => [...(volume ? ["volume"] : []), ...extras.keys()]),
    ),
  ];
}

const sourcesOf = ({ source, outside }: Reading): Outside[] => [{ market: source, delay: 0 }, ...outside];

/** Gives a resolver whose errors name the setting that the formula stands in. */
export function resolverFor(
  reading: Reading,
  params: Params,
): (setting: string, formula: string) => Expression {
  const markets = sourcesOf(reading).map(({ market }) => market);
  const resolve = createResolver({
    lines: reading.lines,
    params: Object.keys(params),
    columns: [...new Set(markets.flatMap(columnsOf))],
    symbols: markets.flatMap(symbolsOf),
  });
  return (setting, formula) => {
    try {
      return resolve(formula);
    } catch (error) {
      throw error instanceof Problem ? new Problem(error.code, `In "${setting}": ${error.message}`) : error;
    }
  };
}

export function paramsReadBy(model: Model): string[] {
  const inner =
    "parts" in model
      ? model.parts.flatMap((part) => paramsReadBy(part.model).map((name) => part.prefix + name))
      : [];
  if (!("reading" in model)) return inner;
  const resolve = resolverFor(model.reading, model.params);
  const formulas =
    "rules" in model ? Object.values(model.rules) : model.routes.flatMap(({ when }) => when ?? []);
  return [...inner, ...formulas.flatMap((formula) => resolve("", formula).params)];
}

/** A monthly column in a table of daily ones is complete only at its month's end. Its first bars decide, so no later one can. */
function ownBarLength(series: Series, market: Market): number {
  const own = series.time.length > 2 ? barLengthOf(series.time.subarray(0, 24)) : 0;
  return own >= 7 * DAY ? Math.max(own, market.barLength) : market.barLength;
}

/** Finds a symbol among all that the formulas can read. */
export function homesOf(reading: Reading) {
  const homes = new Map(
    sourcesOf(reading).flatMap((source) =>
      source.market.series.map((series) => [series.name, { ...source, series }]),
    ),
  );
  return (symbol: string) => {
    const { market, series, delay } = homes.get(symbol) ?? {
      market: reading.source,
      series: seriesNamed(reading.source, symbol),
      delay: 0,
    };
    return { market, series, delay, time: series.time, barLength: ownBarLength(series, market) };
  };
}

/** Gives each expression's term on a symbol's own bars. */
export function binderFor(
  reading: Reading,
  varying: string[],
): (expression: Expression, symbol: string) => Term {
  const sources = sourcesOf(reading);
  const lineage = JSON.stringify(
    sources.map(({ market, delay }) => [market.origin ?? market.key, market.barLength, delay]),
  );
  const scopes = new Map<string, Scope>();
  const homeOf = homesOf(reading);

  const scopeOf = (symbol: string): Scope => {
    let scope = scopes.get(symbol);
    if (scope) return scope;
    const { market, series } = homeOf(symbol);
    const joins = new Map<string, Int32Array>();
    const other = (name: string) => {
      const home = homeOf(name);
      const known =
        joins.get(name) ?? knownBars({ time: series.time, barLength: market.barLength }, home, home.delay);
      joins.set(name, known);
      return { scope: scopeOf(name), known };
    };
    scopes.set(symbol, (scope = { series, name: lineage + symbol, varying, other, terms: new Map() }));
    return scope;
  };
  return (expression, symbol) => termOf(expression, scopeOf(symbol));
}
