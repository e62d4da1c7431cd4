// The ledger as people read it.
import { formatParams, formatTime, plural } from "#engine/view/format";
import type { HostApi, LedgerEvent, LedgerMarket } from "../api/types.ts";
import { remember } from "../memo.ts";
import { sealMap } from "../seal/anchor.ts";
import { finishReveals } from "../seal/reveal.ts";
import { identityOf } from "../seal/signature.ts";
import { stampOf } from "../seal/standing.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Committed, Entry, Tried } from "./entries.ts";
import type { Ledger } from "./ledger.ts";
import type { Lineage } from "./markets.ts";

const MOST_EVENTS = 300;

function describeTrial({ label, space: { fixed, axes }, setUps }: Tried): string {
  const searched = axes
    .map(({ name, values }) => `${plural(values.length, "value")} of ${name}`)
    .join(" by ");
  const validated = setUps.length > 0 ? `, in ${plural(setUps.length, "validation set-up")}` : "";
  return `${label}: ${searched || formatParams(fixed)}${validated}`;
}

const nameOf = ({ commitment: { circuit, params, commitment } }: Committed) =>
  `"${circuit.name}" with ${formatParams(params)} (${commitment.slice(0, 12)})`;

/** The series that an entry is about, and what it says of them. */
function tell(ledger: Ledger, entry: Entry): [number[], Omit<LedgerEvent, "at">] | undefined {
  switch (entry.kind) {
    case "seen":
      return [
        entry.views.map(({ series }) => series),
        { kind: "seen", text: `Visible before ${formatTime(entry.anchor)}` },
      ];
    case "tried":
      return [entry.series, { kind: "tried", text: describeTrial(entry) }];
    case "committed": {
      const series = entry.symbols.flat().map(({ hash }) => ledger.markets.idOf(hash));
      return [
        series,
        { kind: "committed", text: `${nameOf(entry)}, after ${plural(entry.commitment.trials, "trial")}` },
      ];
    }
    case "revealed": {
      const { committed, holdout, look, opened } = entry;
      const stamp = stampOf(ledger, committed);
      const outcome = stamp ? (stamp.passed ? "passed" : "failed") : "not stamped yet";
      const text = `${nameOf(ledger.entries[committed - 1] as Committed)}: ${outcome}, ${holdout}, look ${look}`;
      return [opened.map(({ series }) => series), { kind: "revealed", text, holdout, stamp }];
    }
    case "traded-on": {
      const until = Math.max(...entry.opened.map(({ span }) => span.to));
      return [
        entry.opened.map(({ series }) => series),
        { kind: "seen", text: `Paper traded up to ${formatTime(until)}` },
      ];
    }
    default:
      return undefined;
  }
}

/** Symbols with the very same history, as those of a universe have, are listed as one market. */
export async function overview(workspace: Workspace): ReturnType<HostApi["ledger"]> {
  const { ledger, trials, database } = workspace;
  ledger.audit();
  await finishReveals(workspace);
  const histories = new Map<Lineage, number[]>();
  const events = ledger.entries.map((entry, index) => {
    const [series, event] = tell(ledger, entry) ?? [[]];
    for (const lineage of new Set(series.map((id) => ledger.markets.of(id))))
      remember(histories, lineage, () => []).push(index);
    return event && { ...event, at: entry.at };
  });

  const groups = new Map<string, { history: number[]; series: number[] }>();
  for (const id of ledger.markets.series.keys()) {
    const history = histories.get(ledger.markets.of(id));
    if (history) remember(groups, String(history), () => ({ history, series: [] })).series.push(id);
  }
  const markets: LedgerMarket[] = [];
  for (const { history, series } of [...groups.values()].sort(
    (a, b) => b.history.at(-1)! - a.history.at(-1)!,
  )) {
    await trials.prepare(series);
    const own = history.map((index) => events[index]!).reverse();
    markets.push({
      ...sealMap(ledger.markets, series),
      names: [...new Set(series.map((id) => ledger.markets.series[id].name))],
      trials: trials.count(series),
      looks: own.filter(({ kind }) => kind === "revealed").length,
      events: own.filter(({ kind }, age) => age < MOST_EVENTS || kind === "committed" || kind === "revealed"),
    });
  }
  return { entries: ledger.entries.length, head: ledger.head, signer: identityOf(database).signer, markets };
}
