// The probability of backtest overfitting, after Bailey, Borwein, López de Prado and Zhu. A split trains on
// half of the blocks and tests on the rest, and is a mask with a bit set for each block that it trains on.
import { BATCH, type BlockSums, Halves, TIE } from "./halves.ts";

export type { BlockSums };

/** For each split, its winner's figures. Scores are per bar. */
export interface SplitRanks {
  /** Its rank on the test half, where 1 is worst, ÷ (N + 1). */
  ranks: Float64Array;
  trainScores: Float64Array;
  testScores: Float64Array;
}

export function splitCount(blocks: number): number {
  let count = 1;
  for (let chosen = 1; chosen <= blocks / 2; chosen++) count = (count * (blocks / 2 + chosen)) / chosen;
  return count;
}

function splitMasks(blocks: number): Int32Array {
  const bits = new Uint8Array(1 << blocks);
  const masks: number[] = [];
  for (let mask = 1; mask < bits.length; mask++) {
    bits[mask] = bits[mask >> 1] + (mask & 1);
    if (bits[mask] === blocks / 2) masks.push(mask);
  }
  return Int32Array.from(masks);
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
  for (let first = 0; first < candidates; first += BATCH) {
    train.load(first, BATCH);
    train.challenge(winners, toBeat);
  }

  const [trainScores, testScores, bottoms, tops] = [column(), column(), column(), column()];
  winners.forEach((winner, split) => {
    train.load(winner, 1);
    test.load(winner, 1);
    trainScores[split] = train.score(split);
    testScores[split] = test.score(split);
    bottoms[split] = test.key(split, -TIE);
    tops[split] = test.key(split, TIE);
  });

  const counts = new Int32Array(masks.length);
  for (let first = 0; first < candidates; first += BATCH) {
    test.load(first, BATCH);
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
