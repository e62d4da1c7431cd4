import { countBefore, type Span } from "../market/time.ts";
import type { PlotBlock, TimeChartBlock, Tone } from "./blocks.ts";
import { format } from "./format.ts";
import { categoryTicks, labelsFitting, paddedRange, type Tick, timeTicks, valueTicks } from "./ticks.ts";

/** What a time chart and a plot both come down to. */
export interface Picture
  extends
    Pick<TimeChartBlock, "unit" | "lines" | "log" | "band" | "candles" | "marks" | "shades">,
    Pick<PlotBlock, "rules"> {
  x: Float64Array;
  xRange: Span;
  xTicks(pixels: number): Tick[];
  /** Draw a dot at each value of a line. */
  dotted?: boolean;
  /** With no cursor, the legend gives the last values in view. */
  lastValues?: boolean;
}

/** The room around the plotting area. It is fixed, so that stacked charts line up. */
export const MARGIN = { top: 6, right: 14, bottom: 22, left: 58 };

const SERIES_COLOURS = 8;

/** The colour token of each item: its tone, or else the next of the category palette. */
export function tokensOf(items: readonly { tone?: Tone }[]): string[] {
  let untoned = 0;
  return items.map(({ tone }) => tone ?? `series-${(untoned++ % SERIES_COLOURS) + 1}`);
}

/** Numbers stand at their values, and categories at their indexes. */
export function xAxisOf({
  x: { values, unit },
  rules = [],
}: Pick<PlotBlock, "x" | "rules">): Pick<Picture, "x" | "xRange" | "xTicks"> {
  if (values.length === 0 || !values.every((value) => typeof value === "number")) {
    const labels = values.map((value) => format(value, unit));
    return {
      x: Float64Array.from(values.keys()),
      xRange: { from: -0.6, to: values.length - 0.4 },
      xTicks: (pixels) => categoryTicks(labels, labelsFitting(labels, pixels)),
    };
  }
  const ends = [values[0], values[values.length - 1]];
  const halfStep = (ends[1] - ends[0]) / Math.max(1, values.length - 1) / 2;
  const ruled = rules.filter((rule) => rule.axis === "x" && Number.isFinite(rule.value));
  const { from, to } = paddedRange(
    Math.min(ends[0], ...ruled.map((rule) => rule.value)),
    Math.max(ends[1], ...ruled.map((rule) => rule.value)),
    false,
  );
  const xRange = { from: Math.min(from, ends[0] - halfStep), to: Math.max(to, ends[1] + halfStep) };
  return {
    x: Float64Array.from(values),
    xRange,
    xTicks: (pixels) =>
      unit === "time" ? timeTicks(xRange, pixels / 80) : valueTicks(xRange, Math.max(2, pixels / 44), unit),
  };
}

/** The range of values that holds all that is drawn within `xRange`. */
export function valueRange({ x, xRange, lines, band, candles, rules, log = false }: Picture): Span {
  let low = Infinity;
  let high = -Infinity;
  const include = (value: number) => {
    if (!Number.isFinite(value) || (log && value <= 0)) return;
    low = Math.min(low, value);
    high = Math.max(high, value);
  };
  const first = Math.max(0, countBefore(x, xRange.from) - 1);
  const end = countBefore(x, xRange.to) + 1;
  const columns = [...lines.map((line) => line.values), band?.low, band?.high, candles?.low, candles?.high];
  for (const column of columns) column?.subarray(first, end).forEach(include);
  for (const rule of rules ?? []) if (rule.axis === "y") include(rule.value);
  if (lines.some(({ style }) => style === "bars" || style === "area")) include(0);
  return paddedRange(low, high, log);
}

/** The index of the point nearest to `at`, or null where `at` is well off either end. */
export function nearestIndex({ x, xRange }: Picture, at: number): number | null {
  const last = x.length - 1;
  if (last < 0) return null;
  const slack = last === 0 ? Infinity : Math.max((x[last] - x[0]) / last, (xRange.to - xRange.from) / 200);
  if (at < x[0] - slack || at > x[last] + slack) return null;
  const after = Math.min(countBefore(x, at), last);
  return after > 0 && at - x[after - 1] < x[after] - at ? after - 1 : after;
}

export const valueAt = ({ from, to }: Span, fraction: number): number => from + fraction * (to - from);

export const fractionOf = ({ from, to }: Span, value: number): number => (value - from) / (to - from);

export const percent = (fraction: number): string => `${fraction * 100}%`;
