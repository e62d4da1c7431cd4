// Finds where one series is above another without visiting most bars: a block in which the lowest of one is
// above the highest of the other cannot hold a crossing.
import { exceeds } from "../expression.ts";
import type { Runs } from "./runs.ts";

const SMALL = 4;
const LARGE = 7;

/** The lowest and highest value of each block of bars in turn, at two block sizes. NaNs are passed over. */
export interface Extremes {
  small: Float64Array;
  large: Float64Array;
}

export interface Operand {
  values: Float64Array;
  extremes?: Extremes;
}

function extremesOfBlocks(values: Float64Array, size: number): Float64Array {
  const extremes = new Float64Array(2 * Math.ceil(values.length / size));
  for (let from = 0, at = 0; from < values.length; from += size, at += 2) {
    const to = Math.min(from + size, values.length);
    let low = Infinity;
    let high = -Infinity;
    for (let i = from; i < to; i++) {
      const value = values[i];
      if (value < low) low = value;
      if (value > high) high = value;
    }
    // An empty block must not widen the larger one around it.
    extremes[at] = low <= high ? low : NaN;
    extremes[at + 1] = low <= high ? high : NaN;
  }
  return extremes;
}

export function extremesOf(values: Float64Array): Extremes {
  const small = extremesOfBlocks(values, 1 << SMALL);
  return { small, large: extremesOfBlocks(small, 2 << (LARGE - SMALL)) };
}

function scan(a: Float64Array, b: Float64Array, from: number, to: number, edges: number[]): void {
  let bar = from;
  for (;;) {
    if (edges.length & 1) while (bar < to && exceeds(a[bar], b[bar])) bar++;
    else while (bar < to && !(a[bar] > b[bar] && exceeds(a[bar], b[bar]))) bar++;
    if (bar === to) return;
    edges.push(bar++);
  }
}

/** Whether a whole block keeps the state that it is entered in. */
function keeps(above: number, a: Float64Array, b: Float64Array, block: number): boolean {
  return above ? exceeds(a[2 * block], b[2 * block + 1]) : a[2 * block + 1] <= b[2 * block];
}

function skim(a: Operand, b: Operand, from: number, to: number, edges: number[]): void {
  if (!a.extremes || !b.extremes) return scan(a.values, b.values, from, to, edges);
  const { small: aSmall, large: aLarge } = a.extremes;
  const { small: bSmall, large: bLarge } = b.extremes;
  for (let bar = from; bar < to;) {
    const largeEnd = Math.min(((bar >> LARGE) + 1) << LARGE, to);
    if (keeps(edges.length & 1, aLarge, bLarge, bar >> LARGE)) bar = largeEnd;
    while (bar < largeEnd) {
      const smallEnd = Math.min(((bar >> SMALL) + 1) << SMALL, to);
      if (!keeps(edges.length & 1, aSmall, bSmall, bar >> SMALL))
        scan(a.values, b.values, bar, smallEnd, edges);
      bar = smallEnd;
    }
  }
}

/** Where `a` exceeds `b`, among bars on which both are defined. */
export function runsAbove(a: Operand, b: Operand, defined: Runs): Runs {
  const edges: number[] = [];
  for (let i = 0; i < defined.length; i += 2) {
    skim(a, b, defined[i], defined[i + 1], edges);
    if (edges.length & 1) edges.push(defined[i + 1]);
  }
  return edges;
}
