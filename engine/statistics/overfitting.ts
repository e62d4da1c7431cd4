// The probability of backtest overfitting, after Bailey, Borwein, López de Prado and Zhu. A split trains on
// half of the blocks and tests on the rest, and is a mask with a bit set for each block that it trains on.
import { sharpeOfSums } from "./moments.ts";

export interface BlockSums {
  /** Candidate c's total return in block b is at c × blocks + b, and likewise that of the squares. */
  sums: Float64Array;
  squares: Float64Array;
  /** The bars in each block. There is an even number of blocks. */
  blockBars: ArrayLike<number>;
  candidates: number;
  score: "sharpe" | "mean";
}

/** For each split, its winner's figures. Scores are per bar. */
export interface SplitRanks {
  /** Its rank on the test half, where 1 is worst, ÷ (N + 1). */
  ranks: Float64Array;
  trainScores: Float64Array;
  testScores: Float64Array;
}

const TIE = 1e-9;
/** Stands in for the squares of a half spent in cash, so that its score is 0 with no test for that. */
const NO_SQUARES = 1e-200;

export function splitCount(blocks: number): number {
  let count = 1;
  for (let chosen = 1; chosen <= blocks / 2; chosen++) count = (count * (blocks / 2 + chosen)) / chosen;
  return count;
}

function splitMasks(blocks: number): Int32Array {
  const bits = new Uint8Array(1 << blocks);
  const masks = [];
  for (let mask = 1; mask < bits.length; mask++) {
    bits[mask] = bits[mask >> 1] + (mask & 1);
    if (bits[mask] === blocks / 2) masks.push(mask);
  }
  return Int32Array.from(masks);
}

/** Totals over every subset of the first half of the blocks, then of the second: a mask takes two look-ups. */
function tabulate(
  table: Float64Array,
  values: ArrayLike<number>,
  offset: number,
  half: number,
  empty: number,
): void {
  for (let side = 0; side < 2; side++) {
    const base = side << half;
    table[base] = empty;
    for (let bit = 0; bit < half; bit++) {
      const value = values[offset + side * half + bit];
      for (let i = base, step = 1 << bit; i < base + step; i++) table[i + step] = table[i] + value;
    }
  }
}

/**
 * One half of each split. Over the same bars the Sharpe ratio rises with sum ÷ √squares, so candidates are
 * compared by the signed square of that, cross-multiplied: the loops take no root and do not divide.
 */
class Halves {
  private readonly input: BlockSums;
  private readonly lower: Int32Array;
  private readonly upper: Int32Array;
  private readonly bars: Float64Array;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;

  constructor(input: BlockSums, masks: Int32Array) {
    const half = input.blockBars.length / 2;
    this.input = input;
    this.lower = masks.map((mask) => mask & ((1 << half) - 1));
    this.upper = masks.map((mask) => (mask >> half) + (1 << half));
    [this.bars, this.sums, this.squares] = [0, 0, 0].map(() => new Float64Array(2 << half));
    tabulate(this.bars, input.blockBars, 0, half, 0);
    // With the bars in place of the squares, the same comparison orders by the mean.
    this.squares.set(this.bars);
  }

  load(candidate: number): void {
    const { sums, squares, blockBars, score } = this.input;
    const [offset, half] = [candidate * blockBars.length, blockBars.length / 2];
    tabulate(this.sums, sums, offset, half, 0);
    if (score === "sharpe") tabulate(this.squares, squares, offset, half, NO_SQUARES);
  }

  private total(table: Float64Array, split: number): number {
    return table[this.lower[split]] + table[this.upper[split]];
  }

  score(split: number): number {
    const [sum, squares, bars] = [this.sums, this.squares, this.bars].map((table) =>
      this.total(table, split),
    );
    return this.input.score === "mean" ? sum / bars : sharpeOfSums(sum, squares, bars);
  }

  /** The key of a score that is `shift` above the loaded candidate's. */
  key(split: number, shift: number): number {
    const root = this.total(this.sums, split) / Math.sqrt(this.total(this.squares, split));
    const shifted = root + shift * Math.sqrt(this.total(this.bars, split));
    return shifted * Math.abs(shifted);
  }

  /** Makes the loaded candidate the winner of each split in which it beats the key to beat. */
  challenge(candidate: number, winners: Int32Array, toBeat: Float64Array): void {
    const { lower, upper, sums, squares } = this;
    for (let split = 0; split < lower.length; split++) {
      const sum = sums[lower[split]] + sums[upper[split]];
      if (sum * Math.abs(sum) > toBeat[split] * (squares[lower[split]] + squares[upper[split]])) {
        winners[split] = candidate;
        toBeat[split] = this.key(split, TIE);
      }
    }
  }

  /** Counts the loaded candidate twice where it is below a split's band of ties, and once where it is inside. */
  tally(counts: Int32Array, bottoms: Float64Array, tops: Float64Array): void {
    const { lower, upper, sums, squares } = this;
    for (let split = 0; split < lower.length; split++) {
      const sum = sums[lower[split]] + sums[upper[split]];
      const signed = sum * Math.abs(sum);
      const scale = squares[lower[split]] + squares[upper[split]];
      counts[split] += +(signed < bottoms[split] * scale) + +(signed <= tops[split] * scale);
    }
  }
}

/** Works out the splits from `firstSplit` up to `endSplit`. The earliest wins a tie, and tied ranks take their mean. */
export function splitRanks(input: BlockSums, firstSplit: number, endSplit: number): SplitRanks {
  const { candidates, blockBars } = input;
  const masks = splitMasks(blockBars.length).subarray(firstSplit, endSplit);
  const train = new Halves(input, masks);
  const test = new Halves(
    input,
    masks.map((mask) => mask ^ ((1 << blockBars.length) - 1)),
  );
  const column = () => new Float64Array(masks.length);

  const winners = new Int32Array(masks.length);
  const toBeat = column().fill(-Infinity);
  for (let candidate = 0; candidate < candidates; candidate++) {
    train.load(candidate);
    train.challenge(candidate, winners, toBeat);
  }

  const [trainScores, testScores, bottoms, tops] = [column(), column(), column(), column()];
  winners.forEach((winner, split) => {
    train.load(winner);
    test.load(winner);
    trainScores[split] = train.score(split);
    testScores[split] = test.score(split);
    bottoms[split] = test.key(split, -TIE);
    tops[split] = test.key(split, TIE);
  });

  const counts = new Int32Array(masks.length);
  for (let candidate = 0; candidate < candidates; candidate++) {
    test.load(candidate);
    test.tally(counts, bottoms, tops);
  }
  return {
    ranks: Float64Array.from(counts, (count) => (count + 1) / 2 / (candidates + 1)),
    trainScores,
    testScores,
  };
}

/** The share of splits whose winner did no better than the median afterwards. */
export const overfittingProbability = (ranks: Float64Array): number =>
  ranks.filter((rank) => rank <= 0.5).length / ranks.length;
