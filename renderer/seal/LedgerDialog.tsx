import { useState } from "react";
import { formatTime, plural } from "#engine/view/format";
import type { LedgerEvent, LedgerMarket } from "#host/api/types";
import type { Stamp } from "#nodes/holdout";
import { host } from "../host.ts";
import { Callout } from "../results/Callout.tsx";
import { useLatest } from "../results/use-latest.ts";
import { closeDialog } from "../state/actions.ts";
import { SealKeys, SealStrip } from "../timeline/SealStrip.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { StatusChip } from "./Facts.tsx";
import { StampCard } from "./StampCard.tsx";
import { momentText, shortHash } from "./wording.ts";

const KINDS: Record<LedgerEvent["kind"], string> = {
  seen: "Seen",
  tried: "Tried",
  committed: "Committed",
  revealed: "Revealed",
};
const PAGE = 100;

function MarketHistory({ market }: { market: LedgerMarket }) {
  const [opened, setOpened] = useState<Stamp>();
  const [count, setCount] = useState(PAGE);
  const name = market.names.join(", ");
  const stampButton = (stamp: Stamp) => (
    <>
      <StatusChip status={stamp.holdout} look={stamp.look} />{" "}
      <button
        className="small"
        aria-expanded={opened === stamp}
        onClick={() => setOpened(opened === stamp ? undefined : stamp)}
      >
        Stamp
      </button>
    </>
  );
  return (
    <div className="ledger-market">
      <div className="ledger-head">
        <span className="muted">
          {formatTime(market.first)} to {formatTime(market.last)} · {plural(market.trials, "trial")} ·{" "}
          {plural(market.looks, "look")}
        </span>
        <ul className="legend">
          <SealKeys />
        </ul>
      </div>
      <SealStrip map={market} />
      {opened && <StampCard stamp={opened} />}
      <div className="ledger-events" tabIndex={0}>
        <table className="data-table" aria-label={`History of ${name}`}>
          <thead>
            <tr>
              <th>When</th>
              <th>Event</th>
              <th colSpan={2}>Details</th>
            </tr>
          </thead>
          <tbody>
            {market.events.slice(0, count).map(({ at, kind, text, stamp }, index) => (
              <tr key={index}>
                <td className="muted">{momentText(at)}</td>
                <td>{KINDS[kind]}</td>
                <td>{text}</td>
                <td>{stamp && stampButton(stamp)}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {market.events.length > count && (
          <button className="quiet small" onClick={() => setCount(count + PAGE)}>
            Show earlier events
          </button>
        )}
      </div>
    </div>
  );
}

export function LedgerDialog() {
  const { answer: ledger, fault } = useLatest("ledger", () => host.ledger());
  const [chosen, setChosen] = useState(0);
  const markets = ledger?.markets.toSorted((a, b) => (b.events[0]?.at ?? 0) - (a.events[0]?.at ?? 0)) ?? [];
  return (
    <Dialog wide title="Ledger" onClose={closeDialog}>
      {fault && <Callout tone="bad">{fault.message}</Callout>}
      {ledger && markets.length === 0 && (
        <EmptyState title="Nothing is recorded yet">
          Run a circuit on a market, and it appears here.
        </EmptyState>
      )}
      {markets.length > 0 && (
        <>
          <label className="dialog-field">
            <span>Market</span>
            <select value={chosen} onChange={(event) => setChosen(Number(event.target.value))}>
              {markets.map(({ names, trials, looks }, index) => (
                <option key={index} value={index}>
                  {names.join(", ")} ({plural(trials, "trial")}, {plural(looks, "look")})
                </option>
              ))}
            </select>
          </label>
          <MarketHistory key={chosen} market={markets[chosen]} />
        </>
      )}
      <Callout>
        The seal guards you against fooling yourself. It cannot stop you from opening the file elsewhere,
        remembering what the market did, or deleting this workspace. A stamp is signed on this computer, so it
        does not prove when it was made.
      </Callout>
      {ledger && (
        <p className="block-note">
          The ledger only grows, and each entry is chained to the one before. It holds{" "}
          {plural(ledger.entries, "record")}, the last being <code>{shortHash(ledger.head)}</code>. Signer:{" "}
          <code>{ledger.signer}</code>.
        </p>
      )}
    </Dialog>
  );
}
