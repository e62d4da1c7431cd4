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

/** How many candidates are loaded at once: few enough that their tables stay in the processor's cache. */
export const BATCH = 32;
export const TIE = 1e-9;
/** Stands in for the squares of a half spent in cash, so that its score is 0 with no test for that. */
const NO_SQUARES = 1e-200;

/** Totals over every subset of the first half of the blocks, then of the second: a mask takes two look-ups. */
function tabulate(
  table: Float64Array,
  slot: number,
  values: ArrayLike<number>,
  offset: number,
  half: number,
): void {
  for (let side = 0; side < 2; side++) {
    const empty = (side << half) * BATCH + slot;
    for (let bit = 0; bit < half; bit++) {
      const value = values[offset + side * half + bit];
      for (let i = empty, step = BATCH << bit; i < empty + step; i += BATCH)
        table[i + step] = table[i] + value;
    }
  }
}

/**
 * One half of each split, given as a mask of its blocks. Over the same bars the Sharpe ratio rises with
 * sum ÷ √squares, so a candidate's key is the signed square of that. Cross-multiplied, it takes no division.
 */
export class Halves {
  private readonly input: BlockSums;
  private readonly lower: Int32Array;
  private readonly upper: Int32Array;
  private readonly bars: Float64Array;
  private readonly sums: Float64Array;
  private readonly squares: Float64Array;
  private first = 0;
  private loaded = 0;

  constructor(input: BlockSums, masks: Int32Array) {
    const half = input.blockBars.length / 2;
    this.input = input;
    this.lower = masks.map((mask) => (mask & ((1 << half) - 1)) * BATCH);
    this.upper = masks.map((mask) => ((mask >> half) + (1 << half)) * BATCH);
    this.bars = new Float64Array((2 << half) * BATCH);
    for (let slot = 0; slot < BATCH; slot++) tabulate(this.bars, slot, input.blockBars, 0, half);
    this.sums = new Float64Array(this.bars.length);
    // With the bars in place of the squares, the same key orders by the mean.
    this.squares = input.score === "mean" ? this.bars : new Float64Array(this.bars.length).fill(NO_SQUARES);
  }

  load(first: number, most: number): void {
    const { sums, squares, blockBars, score, candidates } = this.input;
    this.first = first;
    this.loaded = Math.min(most, candidates - first);
    for (let slot = 0; slot < this.loaded; slot++) {
      const offset = (first + slot) * blockBars.length;
      tabulate(this.sums, slot, sums, offset, blockBars.length / 2);
      if (score === "sharpe") tabulate(this.squares, slot, squares, offset, blockBars.length / 2);
    }
  }

  private total(table: Float64Array, split: number, slot = 0): number {
    return table[this.lower[split] + slot] + table[this.upper[split] + slot];
  }

  /** Of the first candidate loaded. */
  score(split: number): number {
    const [sum, squares, bars] = [this.sums, this.squares, this.bars].map((table) =>
      this.total(table, split),
    );
    return this.input.score === "mean" ? sum / bars : sharpeOfSums(sum, squares, bars);
  }

  /** The key of a score that is `shift` above a loaded candidate's. */
  key(split: number, shift: number, slot = 0): number {
    const root = this.total(this.sums, split, slot) / Math.sqrt(this.total(this.squares, split, slot));
    const shifted = root + shift * Math.sqrt(this.total(this.bars, split));
    return shifted * Math.abs(shifted);
  }

  /** Makes a loaded candidate the winner of each split in which it passes the key to beat. */
  challenge(winners: Int32Array, keysToBeat: Float64Array): void {
    const { lower, upper, sums, squares, loaded } = this;
    for (let split = 0; split < lower.length; split++) {
      let toBeat = keysToBeat[split];
      for (let i = lower[split], j = upper[split], end = i + loaded; i < end; i++, j++) {
        const sum = sums[i] + sums[j];
        if (sum * Math.abs(sum) > toBeat * (squares[i] + squares[j])) {
          const slot = i - lower[split];
          winners[split] = this.first + slot;
          toBeat = keysToBeat[split] = this.key(split, TIE, slot);
        }
      }
    }
  }

  /** Counts each loaded candidate twice where it is below a split's band of ties, and once where it is inside. */
  tally(counts: Int32Array, bottoms: Float64Array, tops: Float64Array): void {
    const { lower, upper, sums, squares, loaded } = this;
    for (let split = 0; split < lower.length; split++) {
      const bottom = bottoms[split];
      const top = tops[split];
      let count = 0;
      for (let i = lower[split], j = upper[split], end = i + loaded; i < end; i++, j++) {
        const sum = sums[i] + sums[j];
        const signed = sum * Math.abs(sum);
        const scale = squares[i] + squares[j];
        count += +(signed < bottom * scale) + +(signed <= top * scale);
      }
      counts[split] += count;
    }
  }
}
