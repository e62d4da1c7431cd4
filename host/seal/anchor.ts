// Where the anchor stands, what moving it would spend, and the record of what it has shown.
import { mergeSpans } from "#engine/market/spans";
import { DAY, dayOf, parseTime, type Span } from "#engine/market/time";
import { unionOfTimes } from "#engine/market/union";
import { Problem } from "#engine/problem";
import type { SealMap, Spend } from "../api/types.ts";
import type { View } from "../ledger/entries.ts";
import type { Ledger } from "../ledger/ledger.ts";
import { isNew, knownSpans, type Lineage, type Markets } from "../ledger/markets.ts";
import { barsWithin, holdoutSpan, uncovered, visibleSpan } from "../ledger/spans.ts";
import type { DatedSymbol } from "../vault/dataset.ts";

export function parseAnchor(text: string): number {
  const anchor = parseTime(text);
  if (!Number.isNaN(anchor)) return anchor;
  throw new Problem(
    "bad-anchor",
    `The anchor "${text}" is not a date. Write it as 2025-01-01 or 2025-01-01T12:00Z.`,
  );
}

/** The times of the never-known bars, at or past the standing seal, that an anchor would show. */
function spentBars(symbol: DatedSymbol, lineage: Lineage, anchor: number): Float64Array[] {
  const visible = visibleSpan(symbol, anchor);
  if (!visible) return [];
  const unknown = uncovered({ from: lineage.standingSeal, to: visible.to }, knownSpans(lineage));
  const spent = unknown.map((span) => barsWithin(symbol.time, span));
  // A weekly bar that opens before the seal closes after it, and so shows days that a daily copy has sealed.
  const reachesPast = unknown.at(-1)?.to === visible.to && visible.to > Math.min(anchor, lineage.furthest);
  if (reachesPast) spent.push(barsWithin(symbol.time, visible).subarray(-1));
  return spent.filter((times) => times.length > 0);
}

export function spendOf(markets: Markets, symbols: DatedSymbol[], anchor: number): Spend | null {
  const spent = symbols.flatMap((symbol) => spentBars(symbol, markets.of(symbol.id), anchor));
  if (spent.length === 0) return null;
  const left = symbols.flatMap(({ id, time }) =>
    uncovered({ from: anchor, to: Infinity }, knownSpans(markets.of(id))).map((span) =>
      barsWithin(time, span),
    ),
  );
  const times = unionOfTimes(spent);
  return {
    bars: times.length,
    barsLeft: left.length > 0 ? unionOfTimes(left).length : 0,
    // The long bar before the first that is spent may itself reach past the seal.
    safeAnchor: spendOf(markets, symbols, times[0])?.safeAnchor ?? times[0],
  };
}

function lastFifth(calendar: Float64Array): number {
  const start = calendar[Math.floor(calendar.length * 0.8)];
  if (calendar.length === 1) return start + DAY;
  // Over many days a whole date is easier to read and to type, and costs the holdout nothing.
  return start - calendar[0] > 60 * DAY ? dayOf(start) * DAY : start;
}

/** The earliest existing seal with bars still behind it, or else the start of a new market's last fifth. */
export function defaultAnchor(
  markets: Markets,
  symbols: DatedSymbol[],
  calendar: () => Float64Array,
): number {
  const known = symbols.filter(({ id }) => !isNew(markets.of(id)));
  const sealOf = ({ id }: DatedSymbol) => markets.of(id).furthest;
  const standing = known.filter((symbol) => holdoutSpan(symbol, sealOf(symbol))).map(sealOf);
  const anchor =
    standing.length > 0
      ? Math.min(...standing)
      : known.length < symbols.length
        ? lastFifth(calendar())
        : Math.max(...known.map(sealOf));
  return spendOf(markets, symbols, anchor)?.safeAnchor ?? anchor;
}

function newViews(markets: Markets, symbols: DatedSymbol[], anchor: number): View[] {
  return symbols.flatMap((symbol) => {
    const lineage = markets.of(symbol.id);
    const seen = visibleSpan(symbol, anchor);
    const sealed = holdoutSpan(symbol, anchor) !== null;
    const unseen = (span: Span) => uncovered(span, lineage.seen).length > 0;
    const tells = seen && (unseen(seen) || (sealed && unseen({ from: anchor, to: lineage.standingSeal })));
    return tells || isNew(lineage) ? [{ series: symbol.id, seen, sealed }] : [];
  });
}

/** Puts on record what the anchor is about to show. Where that needs a consent not given, it gives the cost instead. */
export function recordView(
  ledger: Ledger,
  symbols: DatedSymbol[],
  anchor: number,
  consent: boolean,
): Spend | null {
  const { markets } = ledger;
  ledger.sync();
  if (newViews(markets, symbols, anchor).length === 0) return null;
  return ledger.write((append) => {
    const spend = consent ? null : spendOf(markets, symbols, anchor);
    const views = newViews(markets, symbols, anchor);
    if (!spend && views.length > 0) append({ kind: "seen", anchor, views });
    return spend;
  });
}

export function sealMap(markets: Markets, series: number[]): SealMap {
  const lineages = [...new Set(series.map((id) => markets.of(id)))];
  const records = series.map((id) => markets.series[id]);
  return {
    first: Math.min(...records.map(({ first }) => first)),
    last: Math.max(...records.map(({ last }) => last)),
    barLength: Math.min(...records.map(({ barLength }) => barLength)),
    seen: mergeSpans(lineages.flatMap(({ seen }) => seen)),
    revealed: mergeSpans(lineages.flatMap(({ revealed }) => revealed)),
  };
}
