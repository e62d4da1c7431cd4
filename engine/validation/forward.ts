import { type Metrics, metricsOf } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import { DORMANT, frameOf } from "../market/frame.ts";
import { countBefore } from "../market/time.ts";
import type { Config } from "../plan/model.ts";
import { targetsAt } from "../plan/plan.ts";
import { planOf, throughout } from "../plan/schedule.ts";
import { benchmark, trackOf } from "./backtest.ts";

export interface ForwardRecord {
  time: Float64Array;
  returns: Float64Array;
  /** Equal weights, bought and held over the same bars. */
  benchmark: Float64Array;
  metrics: Metrics;
  /** The same record from `alsoFrom` on, if that was asked for. */
  tail: Metrics | null;
  /** The weights to hold after the last bar. */
  position: { symbol: string; weight: number }[];
}

/** The plan runs over all bars, and the book starts flat at the time `from`. Nothing is fitted. */
export function forward({
  config,
  from,
  alsoFrom,
}: {
  config: Config;
  from: number;
  alsoFrom?: number;
}): ForwardRecord {
  const { model } = config;
  const frame = frameOf(model.market);
  const start = countBefore(frame.time, from);
  const plan = planOf(throughout(config));
  const run = runPlan(model, plan, start);
  const spans = [{ from: start, to: frame.bars }];
  const { returns, metrics } = trackOf(run, spans, model);
  const end = start + returns.length;
  const tail =
    alsoFrom === undefined
      ? null
      : [{ from: Math.min(Math.max(start, countBefore(frame.time, alsoFrom)), end), to: end }];
  const targets = targetsAt(plan, frame.bars, frame.symbols);
  const isHeld = (symbol: number) =>
    targets[symbol] !== 0 &&
    !metrics.ruined &&
    frame.presence?.[(frame.bars - 1) * frame.symbols + symbol] !== DORMANT;
  return {
    time: frame.time.slice(start, end),
    returns,
    benchmark: benchmark({ model, spans }).returns.slice(0, returns.length),
    metrics,
    tail: tail && metricsOf(run, tail, frame.barsPerYear),
    position: model.market.series.flatMap(({ name }, symbol) =>
      isHeld(symbol) ? [{ symbol: name, weight: targets[symbol] }] : [],
    ),
  };
}
