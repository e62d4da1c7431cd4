// Finds where one series is above another without visiting most bars. Within a block, a series stays near the
// straight line between the block's ends. Where two such corridors do not meet, nothing can cross.
import { exceeds, TIE } from "../expression.ts";
import type { Runs } from "./runs.ts";

const SMALL = 3;
const MIDDLE = 6;
const LARGE = 9;

/** At three block sizes, each block's first value and how far the block strays from its line. NaN if any is undefined. */
export type Outline = [small: Float64Array, middle: Float64Array, large: Float64Array];

export interface Operand {
  values: Float64Array;
  outline?: Outline;
}

/** From points `stride` apart, each of which is followed by its own slack if the stride is 2. */
function corridors(points: Float64Array, stride: number, shift: number): Float64Array {
  const size = stride << shift;
  const blocks = new Float64Array(2 * Math.ceil(points.length / size) + 2).fill(NaN);
  for (let from = 0, at = 0; from < points.length; from += size, at += 2) {
    const first = (blocks[at] = points[from]);
    if (from + size >= points.length) break;
    const slope = (points[from + size] - first) / size;
    let stray = 0;
    let slack = 0;
    for (let i = 0; i < size; i += stride) {
      stray = greater(stray, Math.abs(points[from + i] - first - slope * i));
      if (stride === 2) slack = greater(slack, points[from + i + 1]);
    }
    // The margin keeps ties, which only a look at each bar can settle, inside the corridor.
    blocks[at + 1] = stray + slack + 2 * TIE * (Math.abs(first) + Math.abs(slope) * size + stray);
  }
  return blocks;
}

/** Math.max without its branches, and NaN if either is. */
const greater = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;

export function outlineOf(values: Float64Array): Outline {
  const small = corridors(values, 1, SMALL);
  const middle = corridors(small, 2, MIDDLE - SMALL);
  return [small, middle, corridors(middle, 2, LARGE - MIDDLE)];
}

/** Edges are written whether or not they count, so this is one longer than they can be many. */
let edges = new Int32Array(0);

/** An odd count of edges means that `a` is above. There is no branch, since crossings cannot be predicted. */
function scan(a: Float64Array, b: Float64Array, from: number, to: number, found: number): number {
  const out = edges;
  let count = found;
  for (let bar = from; bar < to; bar++) {
    out[count] = bar;
    count += (count & 1) ^ (exceeds(a[bar], b[bar]) ? 1 : 0);
  }
  return count;
}

/** Whether a whole block keeps the state that it is entered in. */
function keeps(count: number, a: Float64Array, b: Float64Array, block: number): boolean {
  const at = 2 * block;
  const side = 2 * (count & 1) - 1;
  const slack = a[at + 1] + b[at + 1];
  return side * (a[at] - b[at]) > slack && side * (a[at + 2] - b[at + 2]) > slack;
}

function skim(a: Operand, b: Operand, from: number, to: number, found: number): number {
  if (!a.outline || !b.outline) return scan(a.values, b.values, from, to, found);
  const aValues = a.values,
    aSmall = a.outline[0],
    aMiddle = a.outline[1],
    aLarge = a.outline[2];
  const bValues = b.values,
    bSmall = b.outline[0],
    bMiddle = b.outline[1],
    bLarge = b.outline[2];
  let count = found;
  for (let bar = from; bar < to;) {
    const largeEnd = Math.min((bar | ((1 << LARGE) - 1)) + 1, to);
    if (keeps(count, aLarge, bLarge, bar >> LARGE)) bar = largeEnd;
    while (bar < largeEnd) {
      const middleEnd = Math.min((bar | ((1 << MIDDLE) - 1)) + 1, to);
      if (keeps(count, aMiddle, bMiddle, bar >> MIDDLE)) bar = middleEnd;
      while (bar < middleEnd) {
        const smallEnd = Math.min((bar | ((1 << SMALL) - 1)) + 1, to);
        if (!keeps(count, aSmall, bSmall, bar >> SMALL)) count = scan(aValues, bValues, bar, smallEnd, count);
        bar = smallEnd;
      }
    }
  }
  return count;
}

/** Where `a` exceeds `b`, among bars on which both are defined. */
export function runsAbove(a: Operand, b: Operand, defined: Runs): Runs {
  if (edges.length < a.values.length + 2) edges = new Int32Array(a.values.length + 2);
  let count = 0;
  for (let i = 0; i < defined.length; i += 2) {
    count = skim(a, b, defined[i], defined[i + 1], count);
    if (count & 1) edges[count++] = defined[i + 1];
  }
  const runs: number[] = [];
  for (let i = 0; i < count; i++) runs.push(edges[i]);
  return runs;
}
