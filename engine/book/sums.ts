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

/** The first four sums of one symbol's own returns, running: those of bars before b start at 4b. */
export function runningSums(close: Float64Array): Float64Array {
  const running = new Float64Array(4 * (close.length + 1));
  const row = new Float64Array(ROW);
  const move = new Float64Array(1);
  for (let bar = 1; bar < close.length; bar++) {
    move[0] = close[bar] / close[bar - 1] - 1;
    addReturns(row, 0, move, 0, 1);
    for (let field = 0; field < 4; field++) running[4 * bar + 4 + field] = row[field];
  }
  return running;
}
