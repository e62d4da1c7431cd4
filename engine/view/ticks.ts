// uPlot's own ticks can hang on a log scale or on flat data, so ranges and ticks are worked out here.
import { addMonths, DAY, isoTime, type Span } from "../market/time.ts";
import type { Unit } from "./blocks.ts";
import { format, formatTime } from "./format.ts";

export interface Tick {
  value: number;
  label: string;
}

/** The range that shows `low` to `high` with a little air. Flat or missing data still gets some height. */
export function paddedRange(low: number, high: number, log: boolean): Span {
  if (log) {
    const { from, to } = paddedRange(Math.log(low), Math.log(high), false);
    return { from: Math.exp(Math.max(from, -700)), to: Math.exp(Math.min(to, 700)) };
  }
  if (!(low <= high)) return { from: 0, to: 1 };
  const size = Math.max(Math.abs(low), Math.abs(high));
  const air = high - low > size * 1e-9 ? (high - low) * 0.06 : size * 0.05 || 0.05;
  return { from: low - air, to: high + air };
}

const multiples = ({ from, to }: Span, step: number, origin = 0): number[] => {
  const first = Math.ceil((from - origin) / step);
  const length = Math.floor((to - origin) / step) - first + 1;
  return Array.from({ length }, (_, index) => origin + (first + index) * step);
};

function roundValues(range: Span, most: number, leastStep: number): number[] {
  const rough = Math.max((range.to - range.from) / most, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  return multiples(range, step).map((value) => Number(value.toPrecision(14)));
}

function logValues(range: Span, most: number): number[] {
  const decades = { from: Math.floor(Math.log10(range.from)), to: Math.log10(range.to) };
  const within = (factors: number[], powers: number[]) =>
    powers
      .flatMap((power) => factors.map((factor) => Number(`${factor}e${power}`)))
      .filter((value) => value >= range.from && value <= range.to);
  const fitting = [
    [1, 1.5, 2, 3, 5, 7],
    [1, 2, 5],
    [1, 3],
  ]
    .map((factors) => within(factors, multiples(decades, 1)))
    .find((values) => values.length <= most + 1);
  return fitting ?? within([1], roundValues(decades, most, 1));
}

function valueLabel(value: number, unit: Unit): string {
  if (unit === "change" || unit === "share") return `${format(value * 100, "number")}%`;
  const size = Math.abs(value);
  const text = size >= 1e6 || (size > 0 && size < 1e-4) ? value.toExponential() : format(value, "number");
  return unit === "multiple" ? `${text}×` : text;
}

/** About `most` round values within the range. */
export function valueTicks(range: Span, most: number, unit: Unit, log = false): Tick[] {
  const values =
    log && range.to > 3 * range.from
      ? logValues(range, most)
      : roundValues(range, most, unit === "count" ? 1 : 0);
  return values.map((value) => ({ value, label: valueLabel(value, unit) }));
}

const MINUTE = 60_000;
const MONTH = 30.44 * DAY;
const A_MONDAY = 4 * DAY;
const MONTH_NAMES = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const SHORT_STEPS = [1, 2, 5, 15, 30, 60, 180, 360, 720, 1440, 2880, 10_080, 20_160].map((n) => n * MINUTE);
const MONTH_STEPS = [1, 2, 3, 6, 12, 24, 60, 120, 240, 600];

const monthName = (time: number): string => MONTH_NAMES[new Date(time).getUTCMonth()];
const yearOf = (time: number): number => new Date(time).getUTCFullYear();
const monthNumber = (time: number): number => (yearOf(time) - 1970) * 12 + new Date(time).getUTCMonth();

/** At most about `most` round times in UTC. The first label of each year names it. */
export function timeTicks(range: Span, most: number): Tick[] {
  const rough = (range.to - range.from) / most;
  const step = SHORT_STEPS.find((length) => length >= rough);
  if (step) {
    return multiples(range, step, A_MONDAY).map((value, index, all) => {
      if (index === 0 && all.every((time) => time % DAY !== 0)) return { value, label: formatTime(value) };
      if (value % DAY !== 0) return { value, label: isoTime(value).slice(11, 16) };
      const named = all.slice(0, index).some((time) => time % DAY === 0 && yearOf(time) === yearOf(value));
      const year = named ? "" : ` ${yearOf(value)}`;
      return { value, label: `${new Date(value).getUTCDate()} ${monthName(value)}${year}` };
    });
  }
  const months = MONTH_STEPS.find((count) => count * MONTH >= rough) ?? 12_000;
  return multiples({ from: monthNumber(range.from), to: monthNumber(range.to) }, months)
    .map((month) => addMonths(0, month))
    .filter((value) => value >= range.from)
    .map((value) => ({ value, label: `${months < 12 ? `${monthName(value)} ` : ""}${yearOf(value)}` }));
}

/** Every so many of the labels, so that no more than `most` are left. Each stands at its index. */
export function categoryTicks(labels: string[], most: number): Tick[] {
  const stride = Math.ceil(labels.length / Math.max(1, Math.floor(most)));
  return labels.map((label, value) => ({ value, label })).filter(({ value }) => value % stride === 0);
}

/** How many of these labels fit side by side. */
export const labelsFitting = (labels: string[], pixels: number): number =>
  pixels / (12 + 6.5 * labels.reduce((longest, label) => Math.max(longest, label.length), 1));
