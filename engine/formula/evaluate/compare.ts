// Finds where one series is above another without visiting most bars. Within a block, a series stays near the
// straight line between the block's ends. Where two such corridors do not meet, nothing can cross.
import { exceeds, TIE } from "../expression.ts";
import { roomFor, type Runs } from "./runs.ts";

const SMALL = 4;
const LARGE = 7;

/** For each block, its corridor's floor at both ends and then its ceiling at both. NaN where a bar is undefined. */
export interface Outline {
  small: Float64Array;
  large: Float64Array;
}

export interface Operand {
  values: Float64Array;
  outline?: Outline;
}

/** Math.max without its branches, and NaN if either is. */
const greater = (a: number, b: number): number => (a + b + Math.abs(a - b)) * 0.5;

/** The last block has no far end, so it has no corridor. */
const emptyBlocks = (bars: number, shift: number): Float64Array =>
  new Float64Array(4 * ((bars >> shift) + 1)).fill(NaN, -8);

function setCorridor(blocks: Float64Array, block: number, first: number, last: number, stray: number): void {
  // The margin keeps ties, which only a look at each bar can settle, inside the corridor.
  const width = stray + 2 * TIE * (Math.abs(first) + Math.abs(last) + stray);
  blocks[4 * block] = first - width;
  blocks[4 * block + 1] = last - width;
  blocks[4 * block + 2] = first + width;
  blocks[4 * block + 3] = last + width;
}

function smallCorridors(values: Float64Array): Float64Array {
  const size = 1 << SMALL;
  const half = size >> 1;
  const blocks = emptyBlocks(values.length, SMALL);
  for (let from = 0; from + size < values.length; from += size) {
    const first = values[from];
    const slope = (values[from + size] - first) / size;
    // Two maxima side by side halve the chain of dependent operations.
    let early = 0;
    let late = 0;
    for (let i = 0, line = first; i < half; i++, line += slope) {
      early = greater(early, Math.abs(values[from + i] - line));
      late = greater(late, Math.abs(values[from + half + i] - line - slope * half));
    }
    setCorridor(blocks, from >> SMALL, first, values[from + size], greater(early, late));
  }
  return blocks;
}

/** Each is wide enough to hold the small corridors within it. */
function largeCorridors(values: Float64Array, small: Float64Array): Float64Array {
  const size = 1 << LARGE;
  const blocks = emptyBlocks(values.length, LARGE);
  for (let from = 0; from + size < values.length; from += size) {
    const slope = (values[from + size] - values[from]) / size;
    let stray = 0;
    for (let i = 0, before = 0; i < size; i += 1 << SMALL) {
      const end = i + (1 << SMALL);
      const after = Math.abs(values[from + end] - values[from] - slope * end);
      stray = greater(stray, greater(before, after) + (values[from + i] - small[4 * ((from + i) >> SMALL)]));
      before = after;
    }
    setCorridor(blocks, from >> LARGE, values[from], values[from + size], stray);
  }
  return blocks;
}

export function outlineOf(values: Float64Array): Outline {
  const small = smallCorridors(values);
  return { small, large: largeCorridors(values, small) };
}

/** The first bar before `to` at which `a` is no longer as `isAbove` says, or `to`. */
function scan(a: Float64Array, b: Float64Array, isAbove: boolean, from: number, to: number): number {
  let bar = from;
  if (isAbove) while (bar < to && exceeds(a[bar], b[bar])) bar++;
  else while (bar < to && (a[bar] <= b[bar] || !exceeds(a[bar], b[bar]))) bar++;
  return bar;
}

const isClear = (upper: Float64Array, lower: Float64Array, block: number): boolean =>
  upper[4 * block] > lower[4 * block + 2] && upper[4 * block + 1] > lower[4 * block + 3];

/** As `scan`, passing over the blocks in which `upper` is clear of `lower`. */
function skim(
  a: Float64Array,
  b: Float64Array,
  isAbove: boolean,
  from: number,
  to: number,
  upper: Outline,
  lower: Outline,
): number {
  const { small: upperSmall, large: upperLarge } = upper;
  const { small: lowerSmall, large: lowerLarge } = lower;
  for (let bar = from; bar < to;) {
    const largeEnd = Math.min((bar | ((1 << LARGE) - 1)) + 1, to);
    if (isClear(upperLarge, lowerLarge, bar >> LARGE)) bar = largeEnd;
    while (bar < largeEnd) {
      const smallEnd = Math.min((bar | ((1 << SMALL) - 1)) + 1, to);
      bar = isClear(upperSmall, lowerSmall, bar >> SMALL) ? smallEnd : scan(a, b, isAbove, bar, smallEnd);
      if (bar < smallEnd) return bar;
    }
  }
  return to;
}

/** Each of these adds the edges from `from` up to `to`, and gives their new count. An odd count means that `a` is above. */
function skimAll(
  a: Required<Operand>,
  b: Required<Operand>,
  from: number,
  to: number,
  edges: Int32Array,
  found: number,
): number {
  let count = found;
  for (let bar = from; ; bar++) {
    const isAbove = (count & 1) === 1;
    bar = skim(a.values, b.values, isAbove, bar, to, (isAbove ? a : b).outline, (isAbove ? b : a).outline);
    if (bar === to) return count;
    edges[count++] = bar;
  }
}

/** With no branch, since a series that has no outline may well cross at random. */
function visitAll(
  a: Float64Array,
  b: Float64Array,
  from: number,
  to: number,
  edges: Int32Array,
  found: number,
): number {
  let count = found;
  for (let bar = from; bar < to; bar++) {
    edges[count] = bar;
    count += (count & 1) ^ +exceeds(a[bar], b[bar]);
  }
  return count;
}

const isOutlined = (operand: Operand): operand is Required<Operand> => operand.outline !== undefined;

/** Where `a` exceeds `b`, among bars on which both are defined. */
export function runsAbove(a: Operand, b: Operand, defined: Runs): Runs {
  const edges = roomFor(a.values.length + 2);
  let count = 0;
  for (let i = 0; i < defined.length; i += 2) {
    const [from, to] = [defined[i], defined[i + 1]];
    count =
      isOutlined(a) && isOutlined(b)
        ? skimAll(a, b, from, to, edges, count)
        : visitAll(a.values, b.values, from, to, edges, count);
    if (count & 1) edges[count++] = to;
  }
  return edges.slice(0, count);
}
