import type { Span } from "../market/time.ts";
import type { HeatMapBlock } from "./blocks.ts";

type Rgb = number[];

// Five stops of viridis, whose lightness rises evenly, so that it reads with any kind of colour blindness.
const SCALE: Rgb[] = [
  [68, 1, 84],
  [59, 82, 139],
  [33, 145, 140],
  [94, 201, 98],
  [253, 231, 37],
];
const PASS: Rgb = [20, 98, 160];
const FAIL: Rgb = [244, 208, 172];

const css = (colour: Rgb): string => `rgb(${colour.join(" ")})`;

export const SCALE_GRADIENT = `linear-gradient(to right, ${SCALE.map(css).join(", ")})`;

/** The least and greatest figure, or null if there is none. */
export function heatRange(values: Float64Array): Span | null {
  const known = values.filter(Number.isFinite).sort();
  return known.length > 0 ? { from: known[0], to: known[known.length - 1] } : null;
}

/** Null for a cell with no figure. */
export function cellColour(
  { values, passed }: Pick<HeatMapBlock, "values" | "passed">,
  cell: number,
  range: Span | null,
): Rgb | null {
  if (!range || !Number.isFinite(values[cell])) return null;
  if (passed) return passed[cell] ? PASS : FAIL;
  const share = range.to > range.from ? (values[cell] - range.from) / (range.to - range.from) : 0.5;
  const place = share * (SCALE.length - 1);
  const stop = Math.min(Math.floor(place), SCALE.length - 2);
  return SCALE[stop].map((part, at) => part + (SCALE[stop + 1][at] - part) * (place - stop));
}

export const textOn = ([red, green, blue]: Rgb): string =>
  0.3 * red + 0.59 * green + 0.11 * blue > 115 ? "#000" : "#fff";

/** An SVG path, one unit a cell, along the edges that part these cells from all others. */
export function outlinePath(cells: number[], columns: number): string {
  const inside = new Set(cells);
  return cells
    .flatMap((cell) => {
      const [x, y] = [cell % columns, Math.floor(cell / columns)];
      return [
        !inside.has(cell - columns) && `M${x} ${y}h1`,
        !inside.has(cell + columns) && `M${x} ${y + 1}h1`,
        (x === 0 || !inside.has(cell - 1)) && `M${x} ${y}v1`,
        (x === columns - 1 || !inside.has(cell + 1)) && `M${x + 1} ${y}v1`,
      ].filter(Boolean);
    })
    .join("");
}
