import { barEnd, countBefore, type Span } from "#engine/market/time";

export interface Dates {
  time: Float64Array;
  barLength: number;
}

/** A bar never runs into the next, as a short week would by its usual length. */
export const endOfBar = ({ time, barLength }: Dates, index: number): number =>
  Math.min(barEnd(time[index], barLength), time[index + 1] ?? Infinity);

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

/** In order, with those that touch joined. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const { from, to } of spans.toSorted((a, b) => a.from - b.from)) {
    const last = merged.at(-1);
    if (last && from <= last.to) last.to = Math.max(last.to, to);
    else merged.push({ from, to });
  }
  return merged;
}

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
