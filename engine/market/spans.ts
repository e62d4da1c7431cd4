import type { Span } from "./time.ts";

export const barsIn = (spans: readonly Span[]): number =>
  spans.reduce((bars, { from, to }) => bars + to - from, 0);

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

/** The values of some spans of bars, end to end. */
export function valuesOver(values: Float64Array, spans: readonly Span[]): Float64Array {
  const joined = new Float64Array(barsIn(spans));
  let at = 0;
  for (const { from, to } of spans) {
    joined.set(values.subarray(from, to), at);
    at += to - from;
  }
  return joined;
}
