// All that is kept of a stretch of returns: a row of numbers that rows of neighbouring stretches add up with.
export const SUM = 0;
export const SQUARES = 1;
export const LOSSES = 2;
export const LOSS_SQUARES = 3;
/** Π(1 + r). */
export const GROWTH = 4;
export const TRADES = 5;
/** Positions held on entering the stretch. */
export const CARRIED = 6;
export const RUINS = 7;
export const ROW = 8;

export function clearRow(sums: Float64Array, row: number): void {
  for (let field = 0; field < ROW; field++) sums[row + field] = field === GROWTH ? 1 : 0;
}

export function addReturns(
  sums: Float64Array,
  row: number,
  returns: Float64Array,
  from: number,
  to: number,
): void {
  let sum = 0;
  let squares = 0;
  let losses = 0;
  let lossSquares = 0;
  let growth = 1;
  for (let bar = from; bar < to; bar++) {
    const value = returns[bar];
    // Signs are as good as random, so a branch here would be mispredicted half the time.
    const loss = (Math.abs(value) - value) * 0.5;
    sum += value;
    squares += value * value;
    losses += loss;
    lossSquares += loss * loss;
    growth *= 1 + value;
  }
  sums[row + SUM] += sum;
  sums[row + SQUARES] += squares;
  sums[row + LOSSES] += losses;
  sums[row + LOSS_SQUARES] += lossSquares;
  sums[row + GROWTH] *= growth;
}

const RUNNING = 5;

/** For each bar of one symbol: the first four sums of the symbol's own returns before it, and its last close. */
export function runningSums(close: Float64Array): Float64Array {
  const running = new Float64Array(RUNNING * (close.length + 1));
  const row = new Float64Array(ROW);
  const move = new Float64Array(1);
  for (let bar = 0; bar < close.length; bar++) {
    move[0] = bar === 0 ? 0 : close[bar] / close[bar - 1] - 1;
    addReturns(row, 0, move, 0, 1);
    row[GROWTH] = close[bar];
    for (let field = 0; field < RUNNING; field++) running[RUNNING * (bar + 1) + field] = row[field];
  }
  return running;
}

/** Adds the bars from `from` up to `to` of holding that symbol with all the equity. */
export function addHolding(
  sums: Float64Array,
  row: number,
  running: Float64Array,
  from: number,
  to: number,
): void {
  const first = RUNNING * from;
  const end = RUNNING * to;
  sums[row + SUM] += running[end + SUM] - running[first + SUM];
  sums[row + SQUARES] += running[end + SQUARES] - running[first + SQUARES];
  sums[row + LOSSES] += running[end + LOSSES] - running[first + LOSSES];
  sums[row + LOSS_SQUARES] += running[end + LOSS_SQUARES] - running[first + LOSS_SQUARES];
  sums[row + GROWTH] *= running[end + GROWTH] / running[first + GROWTH];
}
