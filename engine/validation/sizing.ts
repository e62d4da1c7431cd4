import { returnsOver } from "../book/metrics.ts";
import { runPlan } from "../book/run.ts";
import { calendarOf } from "../market/frame.ts";
import type { Params } from "../formula/syntax.ts";
import type { Series } from "../market/series.ts";
import { countBefore, type Span } from "../market/time.ts";
import { compile, paramsOfPart } from "../plan/compile.ts";
import type { Model, Sizes } from "../plan/model.ts";
import { moments } from "../statistics/moments.ts";
import { mean } from "../statistics/summary.ts";

const LEAST_BARS = 10;

/** The same times as bars of another calendar. */
function moveSpans(spans: readonly Span[], from: Float64Array, to: Float64Array): Span[] {
  const move = (bar: number) => (bar < from.length ? countBefore(to, from[bar]) : to.length);
  return spans.map((span) => ({ from: move(span.from), to: move(span.to) }));
}

/** Over the window as a whole, so that a symbol that trades on fewer of its days does not seem the riskier. */
function volatilityOf({ close }: Series, spans: Span[], years: number): number {
  const moves = returnsOver(
    close.map((price, bar) => (bar === 0 ? NaN : price / close[bar - 1] - 1)),
    spans,
  ).filter((move) => !Number.isNaN(move));
  return moves.length < LEAST_BARS ? 0 : moments(moves).deviation * Math.sqrt(moves.length / years);
}

/** A symbol with too little history in the window is left at 1, which is also the mean of the rest. */
function inverseVolatilities(model: Model, spans: readonly Span[]): Sizes["symbols"] {
  const time = calendarOf(model.market);
  const inverses = model.market.series.flatMap((series): Sizes["symbols"] => {
    const listed = countBefore(time, series.time[0]);
    const delisted = countBefore(time, series.time[series.time.length - 1]) + 1;
    const bars = spans.reduce(
      (sum, { from, to }) => sum + Math.max(0, Math.min(to, delisted) - Math.max(from, listed + 1)),
      0,
    );
    const volatility = volatilityOf(
      series,
      moveSpans(spans, time, series.time),
      bars / model.market.barsPerYear,
    );
    return volatility > 0 ? [[series.name, 1 / volatility]] : [];
  });
  const usual = mean(inverses.map(([, inverse]) => inverse));
  return inverses.map(([name, inverse]) => [name, inverse / usual]);
}

/** Measures a model's sizing on these bars alone. Null where all of it is equal. */
export function measureSizes(model: Model, params: Params, spans: readonly Span[]): Sizes | null {
  const parts = ("parts" in model ? model.parts : []).map((part) =>
    measureSizes(
      part.model,
      paramsOfPart(part, params),
      moveSpans(spans, calendarOf(model.market), calendarOf(part.model.market)),
    ),
  );
  const sizes: Sizes = { symbols: [], leverage: 1, parts };
  const { method, targetVolatility } = model.sizing;
  if (method === "equal") return parts.some(Boolean) ? sizes : null;
  if (method === "inverse-volatility") return { ...sizes, symbols: inverseVolatilities(model, spans) };

  const unlevered = compile({ ...model, sizing: { ...model.sizing, method: "equal" } }, [], sizes).plan(
    params,
  );
  const { deviation } = moments(returnsOver(runPlan(model, unlevered, 0).returns, spans));
  const volatility = deviation * Math.sqrt(model.market.barsPerYear);
  return { ...sizes, leverage: volatility > 0 ? targetVolatility / volatility : 1 };
}
