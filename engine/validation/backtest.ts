import { benchmarkRun } from "../book/benchmark.ts";
import { Journal, type Trade } from "../book/journal.ts";
import { type Metrics, metricsOf, returnsOver, type Run } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import type { Params } from "../formula/syntax.ts";
import { frameOf } from "../market/frame.ts";
import type { Span } from "../market/time.ts";
import type { Model, Sizes } from "../plan/model.ts";
import { BOTH_TOUCHED } from "../plan/plan.ts";
import { planOf, type Schedule, throughout } from "../plan/schedule.ts";
import { measureSizes } from "./sizing.ts";

/** A run as it is reported: its returns over some spans, end to end, and their figures. */
export interface Track {
  returns: Float64Array;
  metrics: Metrics;
}

export const trackOf = (run: Run, spans: readonly Span[], { market }: Model): Track => ({
  returns: returnsOver(run.returns, spans),
  metrics: metricsOf(run, spans, market.barsPerYear),
});

export interface Fit extends Track {
  params: Params;
  sizes: Sizes | null;
}

/** One config by its own continuous run, sized and scored on the same bars. */
export function fit({ model, params, spans }: { model: Model; params: Params; spans: Span[] }): Fit {
  const sizes = measureSizes(model, params, spans);
  const run = runPlan(model, planOf(throughout({ model, params, sizes })), 0);
  return { params, sizes, ...trackOf(run, spans, model) };
}

export const benchmark = ({ model, spans }: { model: Model; spans: Span[] }): Track =>
  trackOf(benchmarkRun(frameOf(model.market), spans[0].from), spans, model);

export interface Trading {
  /** Of closed and open trades alike, after costs. */
  winRate: number | null;
  /** What the winning trades made ÷ what the losing ones lost. */
  profitFactor: number | null;
  /** The share of bars with a position. */
  exposure: number;
  /** Times the equity traded in a year. */
  turnover: number;
  /** Exits in bars that touched both the stop and the target. */
  bothTouched: number;
}

export interface Dealings {
  trades: Trade[];
  snapshots: Journal["snapshots"];
  trading: Trading;
}

/** A schedule fill by fill. */
export function dealings({ schedule, spans }: { schedule: Schedule; spans: Span[] }): Dealings {
  const { model } = schedule;
  const span = { from: spans[0].from, to: spans[spans.length - 1].to };
  const journal = new Journal(frameOf(model.market), model.execution.cost, span);
  const bars = returnsOver(runPlan(model, planOf(schedule), schedule.start, journal).returns, spans).length;
  const { trades, snapshots } = journal;
  const total = (sign: number) => trades.reduce((sum, { profit }) => sum + Math.max(0, sign * profit), 0);
  const trading = {
    winRate: trades.length > 0 ? trades.filter(({ profit }) => profit > 0).length / trades.length : null,
    profitFactor: total(-1) > 0 ? total(1) / total(-1) : null,
    exposure: Math.min(1, journal.barsHeld / bars),
    turnover: (journal.turnover / bars) * model.market.barsPerYear,
    bothTouched: trades.filter(({ cause }) => cause === BOTH_TOUCHED).length,
  };
  return { trades, snapshots, trading };
}
