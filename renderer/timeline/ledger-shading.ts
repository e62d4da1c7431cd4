import { DAY, barEnd, type Span } from "#engine/market/time";
import type { SealMap } from "#host/api/types";

export type Knowledge = "visible" | "seen" | "revealed" | "never-seen";

/** The ledger records bars, so it has a hole wherever the market was closed between two of its spans. */
const LONG_WEEKEND = 4 * DAY;

/** From the first bar's open to the last bar's close. */
export const wholeSpan = ({ first, last, barLength }: SealMap): Span => ({
  from: first,
  to: barEnd(last, barLength),
});

/** Tiles a market's dates by what the ledger knows of them. Without an anchor, nothing is visible now. */
export function shadingOf(map: SealMap, anchor = -Infinity): (Span & { kind: Knowledge })[] {
  const whole = wholeSpan(map);
  const cuts = [anchor, ...[whole, ...map.seen, ...map.revealed].flatMap(({ from, to }) => [from, to])];
  const edges = [...new Set(cuts)]
    .filter((time) => time >= whole.from && time <= whole.to)
    .sort((a, b) => a - b);
  const tiles: ReturnType<typeof shadingOf> = [];
  edges.slice(0, -1).forEach((from, index) => {
    const within = (spans: Span[]) => spans.some((span) => span.from <= from && from < span.to);
    let kind: Knowledge = within(map.seen) ? "seen" : "never-seen";
    if (within(map.revealed)) kind = "revealed";
    if (from < anchor) kind = "visible";
    const [last, to] = [tiles.at(-1), edges[index + 1]];
    const closed = kind === "never-seen" && to < whole.to && to - from <= LONG_WEEKEND;
    if (last && (last.kind === kind || closed)) last.to = to;
    else tiles.push({ from, to, kind });
  });
  return tiles;
}

/** The furthest that the anchor can go from where it is without spending a never-seen date. */
export const seenEdge = (map: SealMap, anchor: number): number =>
  shadingOf(map, anchor).find(({ kind }) => kind === "never-seen")?.from ?? wholeSpan(map).to;

/** The least step of the anchor: a bar, but no more than a day and no less than a minute. */
export const anchorStep = ({ barLength }: SealMap): number => Math.max(60_000, Math.min(barLength, DAY));

/** The nearest time that makes a good anchor: midnight, unless the whole market is a few weeks of short bars. */
export function snapped(map: SealMap, time: number): number {
  const step = map.last - map.first > 60 * DAY ? DAY : anchorStep(map);
  return Math.round(time / step) * step;
}

/** An anchor needs a bar before it. It may lie at the very end, where nothing is sealed. */
export function clamped(map: SealMap, time: number): number {
  return Math.min(Math.max(time, barEnd(map.first, map.barLength)), wholeSpan(map).to);
}
