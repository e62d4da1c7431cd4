import { symbolsOf } from "../market/derive.ts";
import type { Model } from "./model.ts";
import { resolverFor } from "./reading.ts";

function describe(model: Model): unknown {
  const { kind, execution, sizing } = model;
  const common = { kind, execution, sizing: sizing.method === "equal" ? undefined : sizing };
  if (model.kind === "buy-and-hold") return { ...common, weights: model.weights, rebalance: model.rebalance };
  const symbols = symbolsOf(model.market);
  const parts =
    "parts" in model
      ? model.parts.map(({ model: part, weight }) => {
          const own = symbolsOf(part.market);
          return { weight, model: describe(part), symbols: own.length < symbols.length ? own : undefined };
        })
      : undefined;
  if (model.kind === "portfolio") return { ...common, parts };
  const resolve = resolverFor(model.reading, model.params);
  const outside = model.reading.outside.map(({ market, delay }) => [symbolsOf(market), delay]);
  if (model.kind === "regime") {
    const routes = model.routes.map(({ name, when, part }) => [when && resolve(name, when).text, part]);
    return {
      ...common,
      outside,
      parts,
      routes,
      gauge: symbols.length === 1 && symbols[0] === model.gauge ? undefined : model.gauge,
    };
  }
  const rules = Object.entries(model.rules).map(([setting, formula]) => [
    setting,
    resolve(setting, formula).text,
  ]);
  const own =
    model.kind === "factor" ? { rebalance: model.rebalance, gross: model.gross } : { legs: model.legs };
  return { ...common, outside, rules, ...own };
}

/**
 * The same text for the same rules and costs, however they are typed and whatever their parameters.
 * Ledgers count trials by it, so a change here makes every stored search count again.
 */
export const identityOf = (model: Model): string => JSON.stringify(describe(model));
