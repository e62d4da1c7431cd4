import { countBefore } from "#engine/market/time";
import { holdoutPower } from "#engine/statistics/luck";
import type { HoldoutOutlook } from "#nodes/holdout";
import type { Revealed } from "../ledger/entries.ts";
import { knownSpans } from "../ledger/markets.ts";
import { holdoutSpan, overlaps } from "../ledger/spans.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Proposal } from "./proposal.ts";

/** What a reveal made now would open, and how clean it would be: as clean as its most-seen symbol. */
export function assess(
  { ledger, vault }: Workspace,
  { symbols, anchor, traded, barsPerYear }: Proposal,
): { outlook: HoldoutOutlook } & Pick<Revealed, "opened" | "neverSeenFrom"> {
  const opened = symbols.flat().flatMap((symbol) => {
    const span = holdoutSpan(symbol, anchor);
    return span ? [{ series: symbol.id, span }] : [];
  });
  const reveals = new Set<number>();
  let knownUntil = -Infinity;
  for (const { series, span } of opened) {
    const lineage = ledger.markets.of(series);
    for (const earlier of lineage.revealed) if (overlaps(earlier, span)) reveals.add(earlier.reveal);
    for (const known of knownSpans(lineage))
      if (overlaps(known, span)) knownUntil = Math.max(knownUntil, known.to);
  }
  const status = reveals.size > 0 ? "spent" : knownUntil > -Infinity ? "seen" : "clean";

  const calendar = vault.calendar(symbols.flat().filter(({ id }) => traded.includes(id)));
  const bars = calendar.length - countBefore(calendar, anchor);
  const years = bars / barsPerYear;
  const last = bars > 0 ? calendar[calendar.length - 1] : null;
  return {
    outlook: { bars, last, years, power: holdoutPower(years), status, look: reveals.size + 1 },
    opened,
    neverSeenFrom: status === "clean" ? null : (calendar[countBefore(calendar, knownUntil)] ?? null),
  };
}
