import { valuesOver } from "../market/spans.ts";
import { countBefore, type Span } from "../market/time.ts";
import { Drawdowns } from "./drawdown.ts";
import { OBJECTIVES } from "./objectives.ts";
import { addReturns, clearRow, GROWTH, LOSSES, ROW } from "./sums.ts";

/** A figure that is undefined is null, with its reason in `reasons`. */
export interface Metrics {
  bars: number;
  sharpe: number | null;
  sortino: number | null;
  totalReturn: number | null;
  annualReturn: number | null;
  maxDrawdown: number;
  trades: number;
  /** Whether it ends in the loss of all equity. */
  ruined: boolean;
  reasons?: Record<string, string>;
}

/** One run of the book, bar by bar. */
export interface Run {
  returns: Float64Array;
  /** The bar of each position opened, rising. */
  openings: ArrayLike<number>;
}

/** The returns of some spans, end to end. A reported curve ends at ruin. */
export function returnsOver(returns: Float64Array, spans: readonly Span[]): Float64Array {
  const joined = valuesOver(returns, spans);
  const ruin = joined.indexOf(-1);
  return ruin < 0 ? joined : joined.slice(0, ruin + 1);
}

export function metricsOf(run: Run, spans: readonly Span[], barsPerYear: number): Metrics {
  const returns = returnsOver(run.returns, spans);
  const bars = returns.length;
  const sums = new Float64Array(ROW);
  clearRow(sums, 0);
  addReturns(sums, 0, returns, 0, bars);
  const totals = { sums, bars, barsPerYear, drawdowns: null };

  let trades = 0;
  let left = bars;
  for (const { from, to } of spans) {
    const length = Math.min(to - from, left);
    trades += countBefore(run.openings, from + length) - countBefore(run.openings, from);
    left -= length;
  }
  const reasons: Record<string, string> = {};
  const defined = (name: string, value: number, reason: string): number | null => {
    if (bars > 0 && Number.isFinite(value)) return value;
    reasons[name] = bars > 0 ? reason : "It has no bars.";
    return null;
  };
  const metrics = {
    bars,
    sharpe: defined("sharpe", OBJECTIVES.sharpe(totals), "Its returns do not vary."),
    sortino: defined("sortino", sums[LOSSES] > 0 ? OBJECTIVES.sortino(totals) : NaN, "No bar lost money."),
    totalReturn: defined("totalReturn", sums[GROWTH] - 1, "It is too large to hold in a number."),
    annualReturn: defined(
      "annualReturn",
      sums[GROWTH] ** (barsPerYear / bars) - 1,
      "The window is too short to scale to a year.",
    ),
    maxDrawdown: 0 - new Drawdowns([0, bars]).trace(returns).measure([0]).deepest,
    trades,
    ruined: returns[bars - 1] === -1,
  };
  return Object.keys(reasons).length > 0 ? { ...metrics, reasons } : metrics;
}
