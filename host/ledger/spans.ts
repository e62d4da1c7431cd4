import { mergeSpans } from "#engine/market/spans";
import { barEnd, countBefore, DAY, dayOf, type Span, weekdayOf } from "#engine/market/time";

export interface Dates {
  time: Float64Array;
  barLength: number;
}

/** More daily bars than a week has weekdays. */
const TELLING_BARS = 7;
const FRIDAY = 5;

const isMonthEnd = (time: number): boolean => time % DAY === 0 && new Date(time).getUTCDate() >= 25;

/** A weekday session stamped at its bell, or a month stamped on its last day, holds nothing of later dates. */
function endsOnItsDate({ time, barLength }: Dates, index: number): boolean {
  if (barLength < DAY || index + 1 < TELLING_BARS) return false;
  const latest = time.subarray(index + 1 - TELLING_BARS, index + 1);
  if (barLength === DAY) return latest.every((opens) => weekdayOf(opens) <= FRIDAY);
  return barLength >= 28 * DAY && latest.every(isMonthEnd);
}

/** A bar never runs into the next, as a short week would by its usual length. */
export function endOfBar(dates: Dates, index: number): number {
  const { time, barLength } = dates;
  const end = endsOnItsDate(dates, index) ? (dayOf(time[index]) + 1) * DAY : barEnd(time[index], barLength);
  return Math.min(end, time[index + 1] ?? Infinity);
}

/** From the first bar to the end of the last one before the anchor, if there is any. */
export function visibleSpan(dates: Dates, anchor: number): Span | null {
  const visible = countBefore(dates.time, anchor);
  return visible === 0 ? null : { from: dates.time[0], to: endOfBar(dates, visible - 1) };
}

export function holdoutSpan(dates: Dates, anchor: number): Span | null {
  const { time } = dates;
  const visible = countBefore(time, anchor);
  return visible === time.length ? null : { from: time[visible], to: endOfBar(dates, time.length - 1) };
}

export const overlaps = (a: Span, b: Span): boolean => a.from < b.to && b.from < a.to;

/** The parts of a span that none of the others covers. */
export function uncovered({ from, to }: Span, covers: Span[]): Span[] {
  const left: Span[] = [];
  for (const cover of mergeSpans(covers)) {
    left.push({ from, to: Math.min(to, cover.from) });
    from = Math.max(from, cover.to);
  }
  return [...left, { from, to }].filter((span) => span.from < span.to);
}

export const barsWithin = (time: Float64Array, { from, to }: Span): Float64Array =>
  time.subarray(countBefore(time, from), countBefore(time, to));
