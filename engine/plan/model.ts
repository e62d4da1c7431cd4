// A model is plain data, so that it crosses to a worker and is hashed as it is.
import type { Params } from "../formula/syntax.ts";
import type { Market } from "../market/series.ts";

export interface Execution {
  fill: "open" | "close";
  /** Fee and slippage, as a fraction of what is traded. */
  cost: number;
  /** Yearly rates, on long exposure beyond the equity and on short exposure. */
  borrowRate: number;
  shortRate: number;
}

export interface Sizing {
  method: "equal" | "inverse-volatility" | "volatility-target";
  targetVolatility: number;
  maxLeverage: number;
}

/** Sizing as it was measured on one window. */
export interface Sizes {
  /** A multiplier for each symbol by name. Those left out take 1. */
  symbols: [name: string, multiplier: number][];
  leverage: number;
  /** Those of the models inside a Regime or Portfolio. */
  parts: (Sizes | null)[];
}

/** A market that formulas may read but the model does not trade. */
export interface Outside {
  market: Market;
  /** Milliseconds from the end of a bar until its values are known. */
  delay: number;
}

interface Common {
  /** The node that made it. */
  id: string;
  /** What it trades. For a Regime or Portfolio, the union of its parts' markets. */
  market: Market;
  params: Params;
  execution: Execution;
  sizing: Sizing;
}

/** What the formulas of a model can read besides the bars of the symbol at hand. */
export interface Reading {
  lines: Record<string, string>;
  /** Every symbol of the wired market, traded or not. */
  source: Market;
  outside: Outside[];
}

export interface StrategyModel extends Common {
  kind: "strategy";
  reading: Reading;
  rules: Partial<
    Record<
      | "long"
      | "short"
      | "exitLong"
      | "exitShort"
      | "stopLoss"
      | "takeProfit"
      | "trailingStop"
      | "maxBars"
      | "size",
      string
    >
  >;
  /** Long buys the first and sells the second. Formulas read the first. */
  legs?: [string, string];
}

export type Period = "daily" | "weekly" | "monthly" | "quarterly" | "yearly";

export interface FactorModel extends Common {
  kind: "factor";
  reading: Reading;
  rules: Record<"score" | "top" | "bottom", string>;
  rebalance: Period;
  gross: number;
}

export interface HoldModel extends Common {
  kind: "buy-and-hold";
  /** By symbol, in the market's order. Without them, equal among the symbols listed. */
  weights?: number[];
  rebalance: Period | "never";
}

/** A model inside another. Its parameter `n` is the outer model's `prefix` + `n`. */
export interface Part {
  model: Model;
  prefix: string;
  /** Its share of a Portfolio's pool. In a Regime it is 1. */
  weight: number;
}

export interface RegimeModel extends Common {
  kind: "regime";
  reading: Reading;
  /** The symbol whose bars the conditions read. */
  gauge: string;
  parts: Part[];
  /** The first that is true wins, and the last, which has no condition, takes the rest. `part` is -1 for cash. */
  routes: { name: string; when?: string; part: number }[];
}

export interface PortfolioModel extends Common {
  kind: "portfolio";
  parts: Part[];
}

export type Model = StrategyModel | FactorModel | HoldModel | RegimeModel | PortfolioModel;

/** The same model on other markets. `change` is asked once for each distinct one. */
export function mapMarkets(model: Model, change: (market: Market) => Market): Model {
  const changed = new Map<string, Market>();
  const once = (market: Market): Market => {
    if (!changed.has(market.key)) changed.set(market.key, change(market));
    return changed.get(market.key) ?? market;
  };
  const visit = (inner: Model): Model => {
    const copy = { ...inner, market: once(inner.market) };
    if ("reading" in copy) {
      const outside = copy.reading.outside.map((one) => ({ ...one, market: once(one.market) }));
      copy.reading = { ...copy.reading, source: once(copy.reading.source), outside };
    }
    if ("parts" in copy) copy.parts = copy.parts.map((part) => ({ ...part, model: visit(part.model) }));
    return copy;
  };
  return visit(model);
}

export function marketsOf(model: Model): Market[] {
  const markets: Market[] = [];
  mapMarkets(model, (market) => (markets[markets.length] = market));
  return markets;
}

/** The models that hold positions of their own. */
export const leavesOf = (model: Model): Model[] =>
  "parts" in model ? model.parts.flatMap((part) => leavesOf(part.model)) : [model];

/** A model with every choice made: what a forward test replays. */
export interface Config {
  model: Model;
  params: Params;
  sizes: Sizes | null;
}
