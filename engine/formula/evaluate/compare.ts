// Finds where one series is above another without visiting most bars. Within a block, a series stays near the
// straight line between the block's ends. Where two such corridors do not meet, nothing can cross.
import { exceeds, TIE } from "../expression.ts";
import type { Runs } from "./runs.ts";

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

/** `strayOf` tells how far the block that starts at a bar strays from the line with this slope. */
function corridors(
  values: Float64Array,
  shift: number,
  strayOf: (from: number, slope: number) => number,
): Float64Array {
  const size = 1 << shift;
  const blocks = new Float64Array(4 * Math.ceil(values.length / size)).fill(NaN, -4);
  for (let from = 0, at = 0; from + size < values.length; from += size, at += 4) {
    const [first, last] = [values[from], values[from + size]];
    const stray = strayOf(from, (last - first) / size);
    // The margin keeps ties, which only a look at each bar can settle, inside the corridor.
    const width = stray + 2 * TIE * (Math.abs(first) + Math.abs(last) + stray);
    blocks[at] = first - width;
    blocks[at + 1] = last - width;
    blocks[at + 2] = first + width;
    blocks[at + 3] = last + width;
  }
  return blocks;
}

export function outlineOf(values: Float64Array): Outline {
  const small = corridors(values, SMALL, (from, slope) => {
    let [early, late] = [0, 0];
    // Two maxima side by side halve the chain of dependent operations.
    for (let i = 0, half = 1 << (SMALL - 1); i < half; i++) {
      early = greater(early, Math.abs(values[from + i] - values[from] - slope * i));
      late = greater(late, Math.abs(values[from + half + i] - values[from] - slope * (half + i)));
    }
    return greater(early, late);
  });
  const large = corridors(values, LARGE, (from, slope) => {
    let stray = 0;
    for (let i = 0; i < 1 << LARGE; i += 1 << SMALL) {
      const at = 4 * ((from + i) >> SMALL);
      const line = values[from] + slope * i;
      const next = line + slope * (1 << SMALL);
      stray = greater(
        stray,
        greater(
          greater(line - small[at], next - small[at + 1]),
          greater(small[at + 2] - line, small[at + 3] - next),
        ),
      );
    }
    return stray;
  });
  return { small, large };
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

/** Where `a` exceeds `b`, among bars on which both are defined. */
export function runsAbove(
  { values: a, outline: aOutline }: Operand,
  { values: b, outline: bOutline }: Operand,
  defined: Runs,
): Runs {
  const edges: number[] = [];
  for (let i = 0; i < defined.length; i += 2) {
    const to = defined[i + 1];
    for (let bar = defined[i], isAbove = false; ; bar++, isAbove = !isAbove) {
      bar =
        aOutline && bOutline
          ? skim(a, b, isAbove, bar, to, isAbove ? aOutline : bOutline, isAbove ? bOutline : aOutline)
          : scan(a, b, isAbove, bar, to);
      if (bar < to || isAbove) edges.push(bar);
      if (bar === to) break;
    }
  }
  return edges;
}
