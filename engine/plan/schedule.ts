import type { Params } from "../formula/syntax.ts";
import type { Span } from "../market/time.ts";
import { blend, type Shift } from "./blend.ts";
import { compile } from "./compile.ts";
import type { Config, Model, Sizes } from "./model.ts";
import { Plan } from "./plan.ts";

export interface Stint {
  params: Params;
  sizes: Sizes | null;
  /** The bars for which this config supplies the plan. */
  span: Span;
}

/** Which config is traded when: one throughout for a backtest, or each fold's winner in turn. */
export interface Schedule {
  model: Model;
  stints: Stint[];
  /** The book starts flat at this bar. */
  start: number;
}

export const throughout = ({ model, params, sizes }: Config, start = 0): Schedule => ({
  model,
  stints: [{ params, sizes, span: { from: 0, to: Infinity } }],
  start,
});

export function planOf({ model, stints }: Schedule): Plan {
  const plans = stints.map(({ params, sizes }) => compile(model, [], sizes).plan(params));
  if (stints[0]?.span.to === Infinity) return plans[0];
  const shifts = stints.flatMap(({ span }, stint): Shift[] => {
    const begin = { bar: span.from, shares: stints.map((_, other) => (other === stint ? 1 : 0)) };
    return stints[stint + 1]?.span.from === span.to
      ? [begin]
      : [begin, { bar: span.to, shares: stints.map(() => 0) }];
  });
  return blend(plans, shifts, model.market.series.length, new Plan());
}
