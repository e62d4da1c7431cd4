// What a model's own workings were over a record: its indicators, its factor's skill and its regimes.
import { metricsOf } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import { indicatorsOf } from "../formula/indicators.ts";
import { seriesNamed } from "../market/derive.ts";
import { calendarOf } from "../market/frame.ts";
import { countBefore, type Span } from "../market/time.ts";
import { factorScorer } from "../plan/factor.ts";
import type { FactorModel, RegimeModel, StrategyModel } from "../plan/model.ts";
import { binderFor, resolverFor } from "../plan/reading.ts";
import { regimeRouter } from "../plan/regime.ts";
import { planOf, type Schedule, type Stint } from "../plan/schedule.ts";
import { moments } from "../statistics/moments.ts";
import { mean, spearman } from "../statistics/summary.ts";

const MOST_INDICATORS = 8;

const within = (spans: readonly Span[], { from, to }: Span): Span[] =>
  spans
    .map((span) => ({ from: Math.max(span.from, from), to: Math.min(span.to, to) }))
    .filter((span) => span.from < span.to);

/** On one symbol's own bars, each stint's values with its own parameters. */
export function indicatorLines({
  model,
  stints,
  symbol,
}: {
  model: StrategyModel;
  stints: Stint[];
  symbol: string;
}) {
  const resolve = resolverFor(model.reading, model.params);
  const bind = binderFor(model.reading, []);
  const calendar = calendarOf(model.market);
  const { time } = seriesNamed(model.market, symbol);
  const own = (bar: number) => countBefore(time, calendar[bar] ?? Infinity);
  const found = Object.entries(model.rules).flatMap(([setting, formula]) =>
    indicatorsOf(resolve(setting, formula)),
  );
  return [...new Map(found.map((one) => [one.expression, one])).values()]
    .slice(0, MOST_INDICATORS)
    .map(({ expression, overlay }) => {
      const values = new Float64Array(time.length).fill(NaN);
      for (const { params, span } of stints) {
        values.set(
          bind(expression, symbol).values(params).subarray(own(span.from), own(span.to)),
          own(span.from),
        );
      }
      return { label: expression.text, overlay, values };
    });
}

export interface FactorSkill {
  /** For each rebalance, the rank correlation of the score with the return up to the next. */
  coefficients: { time: number; value: number }[];
  mean: number | null;
  tStatistic: number | null;
  /** The mean return over a period of each quantile of the score, lowest first. */
  quantiles: number[];
}

export function factorSkill({
  model,
  stints,
  spans,
}: {
  model: FactorModel;
  stints: Stint[];
  spans: Span[];
}): FactorSkill {
  const { frame, dates, scores } = factorScorer(model, []);
  const { close, symbols } = frame;
  const groups: number[][] = Array.from({ length: Math.min(5, symbols) }, () => []);
  const coefficients: FactorSkill["coefficients"] = [];
  for (const { params, span } of stints) {
    const table = scores(params);
    const traded = within(spans, span);
    dates.slice(0, -1).forEach((bar, date) => {
      if (!traded.some(({ from, to }) => from <= bar + 1 && bar + 1 < to)) return;
      const ranked = [...table.subarray(date * symbols, (date + 1) * symbols).entries()]
        .filter(([, score]) => !Number.isNaN(score))
        .sort((a, b) => a[1] - b[1]);
      const moves = ranked.map(
        ([symbol]) => close[dates[date + 1] * symbols + symbol] / close[bar * symbols + symbol] - 1,
      );
      const value = spearman(
        ranked.map(([, score]) => score),
        moves,
      );
      if (ranked.length < 3 || Number.isNaN(value)) return;
      coefficients.push({ time: frame.time[bar], value });
      const edge = (group: number) => Math.round((group * moves.length) / groups.length);
      if (moves.length >= groups.length)
        groups.forEach((returns, group) => returns.push(mean(moves.slice(edge(group), edge(group + 1)))));
    });
  }
  const summary = moments(Float64Array.from(coefficients, ({ value }) => value));
  return {
    coefficients,
    mean: summary.count > 0 ? summary.mean : null,
    tStatistic: summary.deviation > 0 ? summary.sharpe * Math.sqrt(summary.count) : null,
    quantiles: groups.map(mean),
  };
}

/** For each route, the bars on which it had the capital, and the record over those. */
export function regimeResults({
  model,
  schedule,
  spans,
}: {
  model: RegimeModel;
  schedule: Schedule;
  spans: Span[];
}) {
  const router = regimeRouter(model, []);
  const routes = model.routes.map((): Span[] => []);
  for (const { params, span } of schedule.stints) {
    const turns = router.turns(params);
    const traded = within(spans, span);
    turns.forEach(({ bar, route }, turn) =>
      routes[route].push(...within(traded, { from: bar, to: turns[turn + 1]?.bar ?? Infinity })),
    );
  }
  const run = runPlan(model, planOf(schedule), schedule.start);
  return routes.map((own, route) => ({
    name: model.routes[route].name,
    spans: own,
    metrics: metricsOf(run, own, model.market.barsPerYear),
  }));
}
