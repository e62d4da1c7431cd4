import { useState } from "react";
import { formatTime, plural } from "#engine/view/format";
import { host } from "../host.ts";
import { Callout } from "../results/Callout.tsx";
import { useLatest } from "../results/use-latest.ts";
import { closeDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { SealStrip } from "../timeline/SealStrip.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { marketText } from "./AnchorChoice.tsx";
import { OtherSources } from "./ImportDialog.tsx";
import { dataNodes, placeMarket, type Target } from "./place-market.ts";
import { TargetChoice } from "./TargetChoice.tsx";

export function LibraryDialog(props: { target: Target }) {
  const [target, setTarget] = useState(props.target);
  const samples = useApp((app) => app.welcome.samples);
  const { answer: markets, fault } = useLatest("markets", () => host.listMarkets());

  /** A market on its own brings its seal. One that joins others takes the circuit's anchor. */
  function place(name: string, settings: Record<string, unknown>) {
    const app = useApp.getState();
    const joins = dataNodes(app).some(({ id }) => id !== target.node);
    placeMarket(target, settings, joins ? app.circuit.anchor : undefined, name);
  }

  const placeButton = (name: string, settings: Record<string, unknown>) => (
    <button aria-label={`Use ${name}`} onClick={() => place(name, settings)}>
      Use
    </button>
  );

  return (
    <Dialog
      wide
      title="Library of markets"
      onClose={closeDialog}
      footer={
        <>
          <TargetChoice target={target} onChange={setTarget} />
          <OtherSources kind="library" target={target} />
        </>
      }
    >
      <h3>Your markets</h3>
      {fault && <Callout tone="bad">{fault.message}</Callout>}
      {markets?.length === 0 && <p className="muted">None yet. Import a file, and it is kept here.</p>}
      {!!markets?.length && (
        <ul className="library">
          {markets.map((market) => (
            <li key={market.id}>
              <div>
                <strong>{market.name}</strong>
                <p className="block-note">
                  {marketText(market)}. Sealed from {formatTime(market.anchor)},{" "}
                  {plural(market.trials, "trial")}.
                </p>
              </div>
              <SealStrip map={market} />
              {placeButton(market.name, { market: market.id })}
            </li>
          ))}
        </ul>
      )}
      <h3>Samples</h3>
      <ul className="library">
        {samples.map(({ id, title, credit }) => (
          <li key={id}>
            <div>
              <strong>{title}</strong>
              <p className="block-note">{credit}</p>
            </div>
            {placeButton(title, { sample: id })}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
