import { drawBlocks } from "./blocks.ts";
import { quantile } from "./summary.ts";

/** `low`, `median` and `high` are the 5%, 50% and 95% quantiles across the draws. */
export interface EquityBands {
  /** Indexes into the horizon, from 0 to its last. The bands give the state after each of these bars. */
  bars: Int32Array;
  /** Of an equity that starts at 1. */
  low: Float64Array;
  median: Float64Array;
  high: Float64Array;
  /** Of the deepest drawdown so far. It is negative, so `drawdownLow` is the worst. */
  drawdownLow: Float64Array;
  drawdownMedian: Float64Array;
  drawdownHigh: Float64Array;
  /** One for each draw, sorted rising. */
  finalReturns: Float64Array;
  maxDrawdowns: Float64Array;
}

const MOST_POINTS = 300;
const STRIDE = 32;
/** Keeps an absurd path finite once it leaves the logarithm. */
const MOST_GROWTH = 700;

/** A path of log equity from 0. Ruin is −∞, which it never leaves. */
class Path {
  level = 0;
  peak = 0;
  trough = 0;
  drawdown = 0;

  step(move: number): void {
    this.level += move;
    if (this.level > this.peak) this.peak = this.level;
    if (this.level < this.trough) this.trough = this.level;
    if (this.level - this.peak < this.drawdown) this.drawdown = this.level - this.peak;
  }

  append(next: Path): void {
    this.trough = Math.min(this.trough, this.level + next.trough);
    this.drawdown = Math.min(this.drawdown, next.drawdown, this.level + next.trough - this.peak);
    this.peak = Math.max(this.peak, this.level + next.peak);
    this.level += next.level;
  }
}

/** Gives a function that walks a path over some bars, a whole stride at a time where it can. */
function createWalker(returns: Float64Array): (path: Path, from: number, bars: number) => void {
  const moves = returns.map((value) => Math.log1p(Math.max(-1, value)));
  const strides = Array.from({ length: Math.floor(moves.length / STRIDE) }, () => new Path());
  for (let i = 0; i < strides.length * STRIDE; i++) strides[Math.floor(i / STRIDE)].step(moves[i]);
  return (path, from, bars) => {
    for (let i = from % moves.length, left = bars; left > 0;) {
      const leaps = i % STRIDE === 0 && left >= STRIDE && i + STRIDE <= moves.length;
      if (leaps) path.append(strides[i / STRIDE]);
      else path.step(moves[i]);
      const taken = leaps ? STRIDE : 1;
      left -= taken;
      i = i + taken === moves.length ? 0 : i + taken;
    }
  };
}

/** Where equity and drawdown might go over `horizon` bars drawn from these returns. */
export function equityBands(
  returns: Float64Array,
  horizon: number,
  draws: number,
  seed: number,
): EquityBands {
  const points = returns.length === 0 ? 0 : Math.min(MOST_POINTS, horizon);
  const bars = Int32Array.from({ length: points }, (_, i) =>
    Math.round((i * (horizon - 1)) / Math.max(1, points - 1)),
  );
  const equities = Array.from(bars, () => new Float64Array(draws));
  const drawdowns = Array.from(bars, () => new Float64Array(draws));
  const { starts, lengths, ends } = drawBlocks(returns.length, draws, seed, horizon);
  const walk = createWalker(returns);

  for (let draw = 0, block = 0; draw < draws; draw++) {
    const path = new Path();
    for (let point = 0, walked = 0; block < ends[draw]; block++) {
      for (let offset = 0; offset < lengths[block];) {
        const stretch = Math.min(lengths[block] - offset, bars[point] + 1 - walked);
        walk(path, starts[block] + offset, stretch);
        offset += stretch;
        walked += stretch;
        if (walked <= bars[point]) continue;
        equities[point][draw] = Math.exp(Math.min(path.level, MOST_GROWTH));
        drawdowns[point++][draw] = Math.expm1(path.drawdown);
      }
    }
  }

  for (const values of [...equities, ...drawdowns]) values.sort();
  const band = (table: Float64Array[], p: number) =>
    Float64Array.from(table, (values) => quantile(values, p));
  return {
    bars,
    low: band(equities, 0.05),
    median: band(equities, 0.5),
    high: band(equities, 0.95),
    drawdownLow: band(drawdowns, 0.05),
    drawdownMedian: band(drawdowns, 0.5),
    drawdownHigh: band(drawdowns, 0.95),
    finalReturns: equities.at(-1)?.map((equity) => equity - 1) ?? new Float64Array(draws),
    maxDrawdowns: drawdowns.at(-1) ?? new Float64Array(draws),
  };
}
