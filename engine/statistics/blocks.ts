import { seededRandom } from "./random.ts";

/**
 * The draws of a stationary bootstrap, each a list of blocks of bars. A block that runs past the last bar
 * goes on from the first. Draw d has the blocks from ends[d − 1], or 0, up to ends[d].
 */
export interface Blocks {
  starts: Int32Array;
  lengths: Int32Array;
  ends: Int32Array;
}

const LENGTH_QUANTILES = 4096;

/** Evenly spaced quantiles of the geometric distribution, to spare a logarithm on every block. */
function blockLengths(meanLength: number, count: number): Int32Array {
  const decay = Math.log1p(-1 / meanLength);
  const lengths = new Int32Array(LENGTH_QUANTILES);
  for (let i = 0; i < lengths.length; i++) {
    lengths[i] = Math.min(count, 1 + Math.floor(Math.log((i + 0.5) / lengths.length) / decay));
  }
  return lengths;
}

function doubled(values: Int32Array): Int32Array {
  const longer = new Int32Array(2 * values.length);
  longer.set(values);
  return longer;
}

/** Draws of `horizon` bars each, out of `count`. A draw of all the bars has at most about 250 blocks. */
export function drawBlocks(count: number, draws: number, seed: number, horizon = count): Blocks {
  const random = seededRandom(seed);
  const meanLength = Math.max(1, Math.cbrt(count), count / 250);
  const choices = blockLengths(meanLength, count);
  const ends = new Int32Array(draws);
  let starts: Int32Array = new Int32Array(Math.ceil(draws * (horizon / meanLength + 2)));
  let lengths: Int32Array = new Int32Array(starts.length);
  let used = 0;
  for (let draw = 0; draw < draws; draw++) {
    for (let left = count > 0 ? horizon : 0; left > 0; left -= lengths[used++]) {
      if (used === starts.length) [starts, lengths] = [doubled(starts), doubled(lengths)];
      starts[used] = random() * count;
      lengths[used] = Math.min(left, choices[(random() * LENGTH_QUANTILES) | 0]);
    }
    ends[draw] = used;
  }
  return { starts: starts.subarray(0, used), lengths: lengths.subarray(0, used), ends };
}

/** Gives a function that writes each draw's total of some values, at the cost of its blocks, not its bars. */
export function createTotaller({
  starts,
  lengths,
  ends,
}: Blocks): (values: Float64Array, totals: Float64Array) => void {
  let running = new Float64Array(0);
  return (values, totals) => {
    const count = values.length;
    // Twice round, so that a block which wraps is one difference too.
    if (running.length < 2 * count + 1) running = new Float64Array(2 * count + 1);
    const before = running;
    for (let i = 0, total = 0; i < count; i++) before[i + 1] = total += values[i];
    for (let i = 1, all = before[count]; i <= count; i++) before[count + i] = all + before[i];
    for (let draw = 0, block = 0; draw < ends.length; draw++) {
      let total = 0;
      for (const end = ends[draw]; block < end; block++) {
        total += before[starts[block] + lengths[block]] - before[starts[block]];
      }
      totals[draw] = total;
    }
  };
}
