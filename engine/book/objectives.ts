import { sharpeOfSums } from "../statistics/moments.ts";
import type { Drawdowns } from "./drawdown.ts";
import { GROWTH, LOSS_SQUARES, LOSSES, SQUARES, SUM } from "./sums.ts";

/** A window's row of sums, with its count of bars. */
export interface Totals {
  sums: Float64Array;
  bars: number;
  barsPerYear: number;
  /** Only for the objectives that need them. */
  drawdowns: Drawdowns | null;
}

/** NaN where it is undefined. A window spent in cash scores 0 by every objective. */
type Score = (totals: Totals) => number;

const ratio = ({ sums }: Totals, over: number, under: number): number =>
  sums[SQUARES] === 0 ? 0 : under > 0 ? over / under : NaN;

export const OBJECTIVES = {
  sharpe: ({ sums, bars, barsPerYear }) => {
    const perBar = sharpeOfSums(sums[SUM], sums[SQUARES], bars);
    // A gain with a ratio of 0 means that the returns never varied.
    return perBar === 0 && sums[SUM] !== 0 ? NaN : perBar * Math.sqrt(barsPerYear);
  },
  sortino: (totals) => {
    const { sums, bars, barsPerYear } = totals;
    return ratio(totals, sums[SUM] / bars, Math.sqrt(sums[LOSS_SQUARES] / bars)) * Math.sqrt(barsPerYear);
  },
  totalReturn: ({ sums }) => sums[GROWTH] - 1,
  returnOverMaxDrawdown: (totals) => ratio(totals, totals.sums[GROWTH] - 1, totals.drawdowns?.deepest ?? NaN),
  returnOverAverageDrawdown: (totals) =>
    ratio(totals, totals.sums[GROWTH] - 1, totals.drawdowns?.average ?? NaN),
  profitFactor: (totals) => ratio(totals, totals.sums[SUM] + totals.sums[LOSSES], totals.sums[LOSSES]),
} satisfies Record<string, Score>;

export type Objective = keyof typeof OBJECTIVES;

export const needsDrawdowns = (measure: string): boolean => measure.endsWith("Drawdown");
