import { between, both, NEVER } from "../formula/evaluate/runs.ts";
import type { Term } from "../formula/evaluate/terms.ts";
import { steadyNumber } from "../formula/steady.ts";
import type { Params } from "../formula/syntax.ts";
import { type Frame, frameOf } from "../market/frame.ts";
import type { Series } from "../market/series.ts";
import { Problem } from "../problem.ts";
import { blend, type Shift } from "./blend.ts";
import type { Execution, StrategyModel } from "./model.ts";
import { pairOf } from "./pair.ts";
import { Plan } from "./plan.ts";
import type { Planner } from "./planner.ts";
import { type Level, planPositions } from "./positions.ts";
import { binderFor, resolverFor } from "./reading.ts";
import { type Prices, StopWatch } from "./stops.ts";

type Terms = Partial<Record<keyof StrategyModel["rules"], Term>>;

function pricesOf(
  { close, open = close, high = close, low = close }: Series,
  fill: Execution["fill"],
): Prices {
  return { open, high, low, fills: fill === "open" ? open.subarray(1) : close };
}

function level(term: Term | undefined, setting: string, params: Params, unset: number): Level {
  if (!term) return unset;
  if (!term.expression.steady) return term.values(params);
  const value = steadyNumber(term.expression, params);
  if (value > 0) return value;
  throw new Problem(
    "bad-setting",
    `"${setting}" comes to ${value}, but must be above 0. Change it or its range, or leave it out.`,
  );
}

function symbolPlanner(
  terms: Terms,
  time: Float64Array,
  prices: Prices,
  firstBar: number,
  out: Plan,
): Planner {
  const watch = new StopWatch(prices);
  const all = Object.values(terms).filter((term) => !term.expression.steady);
  const always = between(firstBar, time.length);
  return {
    plan(params) {
      const rules = {
        long: terms.long?.holds(params) ?? NEVER,
        short: terms.short?.holds(params) ?? NEVER,
        exitLong: terms.exitLong?.holds(params) ?? null,
        exitShort: terms.exitShort?.holds(params) ?? null,
        firstBar,
        size: level(terms.size, "size", params, 1),
        stopLoss: level(terms.stopLoss, "stopLoss", params, Infinity),
        takeProfit: level(terms.takeProfit, "takeProfit", params, Infinity),
        trailingStop: level(terms.trailingStop, "trailingStop", params, Infinity),
        maxBars: level(terms.maxBars, "maxBars", params, Infinity),
      };
      return planPositions(rules, time.length, watch, out);
    },
    readyAt(params) {
      let defined = always;
      for (const term of all) defined = both(defined, term.defined(params));
      return defined.length > 0 ? time[defined[0]] : Infinity;
    },
  };
}

/** Each symbol gets an equal part of the pool among those listed so far. */
export function equalShares(frame: Frame): Shift[] {
  const listings = frame.places.map((places) => (places?.[0] ?? 0) + 1).sort((a, b) => a - b);
  return listings.flatMap((bar, index) =>
    listings[index + 1] === bar ? [] : [{ bar, shares: [1 / (index + 1)] }],
  );
}

export function strategyPlanner(model: StrategyModel, varying: string[]): Planner {
  const resolve = resolverFor(model.reading, model.params);
  const bind = binderFor(model.reading, varying);
  const expressions = Object.entries(model.rules).map(
    ([setting, formula]) => [setting, resolve(setting, formula)] as const,
  );
  const sides = new Plan();
  const plannerOn = ({ name, time }: Series, prices: Prices, firstBar = 0) => {
    const terms = Object.fromEntries(
      expressions.map(([setting, expression]) => [setting, bind(expression, name)]),
    );
    return symbolPlanner(terms, time, prices, firstBar, sides);
  };

  if (model.legs) {
    const pair = pairOf(model.market, model.legs, model.execution.fill);
    const ratio = plannerOn(pair.first, pair.prices, pair.firstBar);
    return { plan: (params) => pair.spread(ratio.plan(params)), readyAt: (params) => ratio.readyAt(params) };
  }

  const planners = model.market.series.map((series) =>
    plannerOn(series, pricesOf(series, model.execution.fill)),
  );
  if (planners.length === 1) return planners[0];
  const frame = frameOf(model.market);
  const shares = equalShares(frame);
  const [gathered, sorted, pooled] = [new Plan(), new Plan(), new Plan()];
  return {
    plan(params) {
      gathered.clear();
      planners.forEach((planner, symbol) =>
        gathered.append(planner.plan(params), frame.places[symbol], [symbol]),
      );
      return blend([gathered.sortInto(sorted, frame.bars)], shares, frame.symbols, pooled);
    },
    readyAt: (params) => Math.min(...planners.map((planner) => planner.readyAt(params))),
  };
}
