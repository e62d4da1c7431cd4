import type { Params } from "../formula/syntax.ts";
import { symbolsOf } from "../market/derive.ts";
import { calendarOf, placesAmong } from "../market/frame.ts";
import { blend } from "./blend.ts";
import { factorPlanner } from "./factor.ts";
import { holdPlanner } from "./hold.ts";
import type { Model, Part, PortfolioModel, RegimeModel, Sizes } from "./model.ts";
import { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";
import { regimeRouter } from "./regime.ts";
import { resize } from "./resize.ts";
import { strategyPlanner } from "./strategy.ts";

export const paramsOfPart = ({ model, prefix }: Part, params: Params): Params =>
  Object.fromEntries(Object.keys(model.params).map((name) => [name, params[prefix + name]]));

/** A part's planner, taking the outer model's parameters and giving plans on the outer calendar. */
function partPlanner(outer: Model, part: Part, varying: string[], sizes: Sizes | null): Planner {
  const own = varying.map((name) =>
    name.startsWith(part.prefix) ? name.slice(part.prefix.length) : `outer ${name}`,
  );
  const planner = compile(part.model, own, sizes);
  const places = placesAmong(calendarOf(outer.market), calendarOf(part.model.market));
  const indexes = new Map(symbolsOf(outer.market).map((name, index) => [name, index]));
  const symbols = symbolsOf(part.model.market).map((name) => indexes.get(name) ?? -1);
  const out = new Plan();
  return {
    plan: (params) => out.clear().append(planner.plan(paramsOfPart(part, params)), places, symbols),
    readyAt: (params) => planner.readyAt(paramsOfPart(part, params)),
  };
}

function compositePlanner(
  model: RegimeModel | PortfolioModel,
  varying: string[],
  sizes: Sizes | null,
): Planner {
  const parts = model.parts.map((part, index) =>
    partPlanner(model, part, varying, sizes?.parts[index] ?? null),
  );
  const out = new Plan();
  const plans = (params: Params) => parts.map((part) => part.plan(params));
  const partsReadyAt = (params: Params) => Math.max(...parts.map((part) => part.readyAt(params)));
  const symbols = model.market.series.length;
  if (model.kind === "portfolio") {
    const shifts = [{ bar: 0, shares: model.parts.map(({ weight }) => weight) }];
    return { plan: (params) => blend(plans(params), shifts, symbols, out), readyAt: partsReadyAt };
  }
  const router = regimeRouter(model, varying);
  const shares = model.routes.map((route) => parts.map((_, part) => (part === route.part ? 1 : 0)));
  const shifts = (params: Params) =>
    router.turns(params).map(({ bar, route }) => ({ bar, shares: shares[route] }));
  return {
    plan: (params) => blend(plans(params), shifts(params), symbols, out),
    readyAt: (params) => Math.max(router.readyAt(params), partsReadyAt(params)),
  };
}

function unsizedPlanner(model: Model, varying: string[], sizes: Sizes | null): Planner {
  if (model.kind === "strategy") return strategyPlanner(model, varying);
  if (model.kind === "factor") return factorPlanner(model, varying);
  if (model.kind === "buy-and-hold") return holdPlanner(model);
  return compositePlanner(model, varying, sizes);
}

/** `varying` names the parameters that will change from call to call. Without sizes, positions are equal. */
export function compile(model: Model, varying: string[] = [], sizes: Sizes | null = null): Planner {
  const planner = unsizedPlanner(model, varying, sizes);
  if (!sizes || model.sizing.method === "equal") return planner;
  return {
    plan: (params) => resize(planner.plan(params), model, sizes),
    readyAt: (params) => planner.readyAt(params),
  };
}
