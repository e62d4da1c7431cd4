// Simulates each candidate once, keeps a row of sums for each stretch between window edges, and scores every
// window from those rows.
import { Book } from "../book/book.ts";
import { Drawdowns } from "../book/drawdown.ts";
import { needsDrawdowns, type Objective, OBJECTIVES, type Totals } from "../book/objectives.ts";
import { shortcutsOf } from "../book/shortcuts.ts";
import { CARRIED, GROWTH, LOSS_SQUARES, LOSSES, ROW, RUINS, SQUARES, SUM, TRADES } from "../book/sums.ts";
import { frameOf } from "../market/frame.ts";
import { barsIn } from "../market/spans.ts";
import type { Span } from "../market/time.ts";
import { compile } from "../plan/compile.ts";
import type { Model } from "../plan/model.ts";
import { type Candidates, paramsAt, searchedNames } from "./candidates.ts";

const MEASURES = {
  ...OBJECTIVES,
  sum: ({ sums }: Totals) => sums[SUM],
  squares: ({ sums }: Totals) => sums[SQUARES],
};

export interface Window {
  /** Rising, with bars between any two. */
  spans: Span[];
  measure: Objective | "sum" | "squares";
  /** With fewer trades, a position carried in included, the score is NaN. So it is after a ruin. */
  minTrades: number;
}

export interface Sweep {
  model: Model;
  candidates: Candidates;
  windows: Window[];
}

/** Adds up a chain of stretches, and says whether it may be scored. */
function addUp(rows: Float64Array, chain: readonly number[], minTrades: number, out: Float64Array): boolean {
  let [sum, squares, losses, lossSquares, growth, trades, ruins] = [0, 0, 0, 0, 1, 0, 0];
  for (let i = 0; i < chain.length; i++) {
    const row = chain[i] * ROW;
    sum += rows[row + SUM];
    squares += rows[row + SQUARES];
    losses += rows[row + LOSSES];
    lossSquares += rows[row + LOSS_SQUARES];
    growth *= rows[row + GROWTH];
    trades += rows[row + TRADES] + (i === 0 || chain[i - 1] !== chain[i] - 1 ? rows[row + CARRIED] : 0);
    ruins += rows[row + RUINS];
  }
  out[SUM] = sum;
  out[SQUARES] = squares;
  out[LOSSES] = losses;
  out[LOSS_SQUARES] = lossSquares;
  out[GROWTH] = growth;
  return ruins === 0 && trades >= minTrades;
}

/** Candidate c's score on window w is at w × candidates + c. */
export function sweep({ model, candidates, windows }: Sweep): Float64Array {
  const frame = frameOf(model.market);
  const edges = Int32Array.from(
    new Set([0, ...windows.flatMap(({ spans }) => spans.flatMap(({ from, to }) => [from, to]))]),
  ).sort();
  const scorers = windows.map(({ spans, measure, minTrades }) => ({
    chain: [...edges.keys()].filter((stretch) =>
      spans.some(({ from, to }) => from <= edges[stretch] && edges[stretch] < to),
    ),
    bars: barsIn(spans),
    score: MEASURES[measure],
    minTrades,
    isRaw: !(measure in OBJECTIVES),
    usesDrawdowns: needsDrawdowns(measure),
  }));
  const drawdowns = scorers.some(({ usesDrawdowns }) => usesDrawdowns) ? new Drawdowns(edges) : null;
  const planner = compile(model, searchedNames(candidates.space));
  const book = new Book(
    frame,
    model.execution,
    drawdowns ? { keepReturns: true } : { shortcuts: shortcutsOf(frame, model.execution) },
  );
  const rows = new Float64Array(edges.length * ROW);
  const totals = { sums: new Float64Array(ROW), bars: 0, barsPerYear: frame.barsPerYear, drawdowns };
  const params = { ...candidates.space.fixed };
  const scores = new Float64Array(windows.length * candidates.count);

  for (let candidate = 0; candidate < candidates.count; candidate++) {
    book.run(planner.plan(paramsAt(candidates, candidate, params)), edges, rows);
    drawdowns?.trace(book.returns);
    for (let window = 0; window < scorers.length; window++) {
      const scorer = scorers[window];
      const counts = addUp(rows, scorer.chain, scorer.minTrades, totals.sums) || scorer.isRaw;
      if (scorer.usesDrawdowns) drawdowns?.measure(scorer.chain);
      totals.bars = scorer.bars;
      scores[window * candidates.count + candidate] = counts ? scorer.score(totals) : NaN;
    }
  }
  return scores;
}

/** A sweep's result, window by window. */
export const byWindow = (scores: Float64Array, count: number): Float64Array[] =>
  Array.from({ length: scores.length / count }, (_, window) =>
    scores.subarray(window * count, (window + 1) * count),
  );
