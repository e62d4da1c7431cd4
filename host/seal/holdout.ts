// What a Forward-Test node is told: where its config stands, and after a reveal its record and paper trading.
import { Lru } from "#engine/lru";
import { countBefore } from "#engine/market/time";
import type { Finding } from "#engine/problem";
import { plural } from "#engine/view/format";
import type { Holdout } from "#nodes/contract";
import type { Entry, Revealed } from "../ledger/entries.ts";
import { remember } from "../memo.ts";
import { type StoredSymbol, stored } from "../vault/dataset.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { assess } from "./outlook.ts";
import type { Proposal } from "./proposal.ts";
import { replay } from "./replay.ts";
import { openRevealed } from "./reveal.ts";
import { copiesOf, matchingCommitment, revealOf, stateOf } from "./standing.ts";

type Opened = Awaited<ReturnType<NonNullable<Holdout["opened"]>>>;

const replays = new WeakMap<Revealed, Lru<Promise<Opened>>>();

const revision = (bars: number): Finding => ({
  code: "history-revised",
  level: "warning",
  message: `The prices now wired in differ from the stamped ones on ${plural(bars, "bar")}. The stamp and its curve keep the stamped prices, and only later bars are taken from the newer copy.`,
});

async function runOn(
  workspace: Workspace,
  reveal: Entry<Revealed>,
  copies: StoredSymbol[][] | null,
): Promise<Opened> {
  const { commitment, markets } = await openRevealed(workspace, reveal);
  const record = await replay(workspace.compute, commitment, markets);
  if (!copies) return { record, findings: [] };

  const longer = await openRevealed(workspace, reveal, copies);
  const revisedBars = longer.opened.reduce((sum, market) => sum + market.revisedBars, 0);
  const findings = revisedBars > 0 ? [revision(revisedBars)] : [];
  const stampedUntil = record.time[record.time.length - 1] + 1;
  const hasNewer = longer.markets.some(({ series }) =>
    series.some(({ time }) => time[time.length - 1] >= stampedUntil),
  );
  if (!hasNewer) return { record, findings };

  const whole = await replay(workspace.compute, commitment, longer.markets, stampedUntil);
  const from = countBefore(whole.time, stampedUntil);
  if (!whole.tail || from === whole.time.length) return { record, findings };
  const [time, returns, benchmark] = [whole.time, whole.returns, whole.benchmark].map((column) =>
    column.slice(from),
  );
  const paper = { ...whole, time, returns, benchmark, metrics: whole.tail };
  return { record, paper: { record: paper, revisedBars }, findings };
}

export function holdoutOf(workspace: Workspace, proposal: Proposal): Holdout {
  const { ledger } = workspace;
  const match = matchingCommitment(ledger, proposal);
  const status = stateOf(ledger, proposal, match);
  const { outlook, opened } = assess(workspace, proposal);
  if (!match || status.state !== "revealed") return { status, outlook };

  const reveal = revealOf(ledger, match.seq)!;
  const copies = copiesOf(ledger, match, proposal)!.map((symbols) => symbols.map(stored));
  const key = JSON.stringify(copies);
  const isStamped = copies.flat().every(({ hash }, index) => hash === match.symbols.flat()[index].hash);
  const recent = remember(replays, reveal, () => new Lru<Promise<Opened>>(2));
  return {
    status,
    outlook: { ...outlook, status: reveal.holdout, look: reveal.look },
    opened: () =>
      recent.obtain(key, () => {
        if (!isStamped) recordPaper(workspace, reveal, opened);
        return runOn(workspace, reveal, isStamped ? null : copies);
      }),
  };
}

/** Paper trading shows newer bars, so they can never again pass for a clean holdout. */
function recordPaper({ ledger }: Workspace, reveal: Entry<Revealed>, opened: Revealed["opened"]): void {
  ledger.write((append) => {
    const isNew = ({ series, span }: Revealed["opened"][number]) =>
      !ledger.markets.of(series).revealed.some((known) => known.reveal === reveal.seq && known.to >= span.to);
    if (opened.some(isNew)) append({ kind: "traded-on", reveal: reveal.seq, opened });
  });
}
