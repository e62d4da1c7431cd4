import { steadyNumber } from "../formula/steady.ts";
import type { Params } from "../formula/syntax.ts";
import { DORMANT, type Frame, frameOf } from "../market/frame.ts";
import { Problem } from "../problem.ts";
import type { FactorModel } from "./model.ts";
import { periodStarts } from "./periods.ts";
import { Plan, REBALANCE, SIGNAL } from "./plan.ts";
import type { Planner } from "./planner.ts";
import { binderFor, resolverFor } from "./reading.ts";

/**
 * For each date, the symbol's own bar that gives its score, or -1. With no bar that day it keeps its last
 * score only if it has been shut as long before, as a stock is among coins each weekend.
 */
function scoringBars(frame: Frame, symbol: number, dates: number[]): Int32Array {
  const places = frame.places[symbol];
  if (!places) return Int32Array.from(dates);
  let own = -1;
  let longestGap = 0;
  return Int32Array.from(dates, (date) => {
    for (; own + 1 < places.length && places[own + 1] <= date; own++) {
      if (own >= 0) longestGap = Math.max(longestGap, places[own + 1] - places[own] - 1);
    }
    const isDormant = frame.presence?.[date * frame.symbols + symbol] === DORMANT;
    return isDormant || date - places[own] > longestGap ? -1 : own;
  });
}

/** Gives every symbol's score on each rebalance date, date by date, with NaN for none. */
export function factorScorer(model: FactorModel, varying: string[]) {
  const frame = frameOf(model.market);
  const dates = periodStarts(frame.time, model.rebalance);
  const score = resolverFor(model.reading, model.params)("score", model.rules.score);
  const bind = binderFor(model.reading, varying);
  const symbols = model.market.series.map(({ name }, symbol) => ({
    term: bind(score, name),
    bars: scoringBars(frame, symbol, dates),
  }));
  const table = new Float64Array(dates.length * frame.symbols);
  const scores = (params: Params): Float64Array => {
    symbols.forEach(({ term, bars }, symbol) => {
      const values = term.values(params);
      for (let date = 0; date < bars.length; date++)
        table[date * symbols.length + symbol] = bars[date] < 0 ? NaN : values[bars[date]];
    });
    return table;
  };
  return { frame, dates, scores };
}

/** Gives `weight` to the first `count` symbols from one end of the order: high to low, ties by name. */
function fillLeg(
  weights: Float64Array,
  scores: Float64Array,
  cutOff: number,
  count: number,
  weight: number,
): void {
  const side = Math.sign(weight);
  let left = count;
  for (let symbol = 0; symbol < scores.length; symbol++) {
    if (!(side * scores[symbol] > side * cutOff)) continue;
    weights[symbol] = weight;
    left--;
  }
  for (let symbol = side > 0 ? 0 : scores.length - 1; left > 0; symbol += side) {
    if (scores[symbol] !== cutOff) continue;
    weights[symbol] = weight;
    left--;
  }
}

export function factorPlanner(model: FactorModel, varying: string[]): Planner {
  const { frame, dates, scores } = factorScorer(model, varying);
  const resolve = resolverFor(model.reading, model.params);
  const counts = (["top", "bottom"] as const).map((setting) => ({
    setting,
    expression: resolve(setting, model.rules[setting]),
  }));
  const { symbols } = frame;
  const [sorted, weights, held] = Array.from({ length: 3 }, () => new Float64Array(symbols));
  const out = new Plan();

  const plan = (params: Params): Plan => {
    const [top, bottom] = counts.map(({ setting, expression }) => {
      const count = expression.steady ? steadyNumber(expression, params) : NaN;
      if (Number.isInteger(count) && count >= 0) return count;
      throw new Problem(
        "bad-setting",
        `"${setting}" must come to a whole number of symbols, from numbers and parameters alone.`,
      );
    });
    const leg = top > 0 && bottom > 0 ? model.gross / 2 : model.gross;
    const table = scores(params);
    out.clear();
    held.fill(0);
    dates.forEach((bar, date) => {
      const row = table.subarray(date * symbols, (date + 1) * symbols);
      let scored = 0;
      for (let symbol = 0; symbol < symbols; symbol++)
        if (!Number.isNaN(row[symbol])) sorted[scored++] = row[symbol];
      weights.fill(0);
      if (scored >= top + bottom) {
        sorted.subarray(0, scored).sort();
        if (top > 0) fillLeg(weights, row, sorted[scored - top], top, leg / top);
        if (bottom > 0) fillLeg(weights, row, sorted[bottom - 1], bottom, -leg / bottom);
      }
      for (let symbol = 0; symbol < symbols; symbol++) {
        if (weights[symbol] !== held[symbol])
          out.add(bar + 1, symbol, SIGNAL, (held[symbol] = weights[symbol]), 0);
      }
      if (out.length > 0) out.add(bar + 1, 0, REBALANCE, 0, 0);
    });
    return out;
  };
  return { plan, readyAt: (params) => (plan(params).length > 0 ? frame.time[out.bar[0] - 1] : Infinity) };
}
