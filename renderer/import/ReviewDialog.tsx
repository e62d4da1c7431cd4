import { useState } from "react";
import type { ReadingSettings } from "#engine/market/reading";
import { formatTime, plural } from "#engine/view/format";
import { host } from "../host.ts";
import { Callout, FindingCallout } from "../results/Callout.tsx";
import { useLatest } from "../results/use-latest.ts";
import { useAction } from "../seal/use-action.ts";
import { closeDialog, notify } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { anchorComplaint } from "../timeline/AnchorField.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { AnchorChoice } from "./AnchorChoice.tsx";
import { Corrections } from "./Corrections.tsx";
import { FirstRows } from "./FirstRows.tsx";
import { dataNodes, placeMarket, type Target } from "./place-market.ts";
import { TargetChoice } from "./TargetChoice.tsx";

interface Props {
  importId: string;
  target: Target;
  progress: number | undefined;
  startOver: () => void;
}

/** Findings about the prices show on the Data node. These show nowhere else. */
const LIBRARY_NEWS = ["market-extended", "history-revised"];

const withoutUnset = (reading: ReadingSettings): ReadingSettings =>
  Object.fromEntries(Object.entries(reading).filter(([, value]) => value !== undefined));

export function ReviewDialog({ importId, progress, startOver, ...props }: Props) {
  const [target, setTarget] = useState(props.target);
  const [reading, setReading] = useState<ReadingSettings>({});
  const [typedAnchor, setTypedAnchor] = useState<string>();
  // The host is told an anchor only once rows are asked for, and any change withdraws the request.
  const [previewAnchor, setPreviewAnchor] = useState<string | null>(null);
  const {
    answer: preview,
    fault,
    pending,
  } = useLatest({ reading, previewAnchor }, (asked) =>
    host.previewImport(importId, asked.reading, asked.previewAnchor),
  );
  const { busy, failure, run, forgetFailure } = useAction();
  const shared = useApp((app) => dataNodes(app).some(({ id }) => id !== target.node));

  const market = preview?.market;
  // Newer bars of the circuit's own market keep its anchor, and with it any commitment or stamp.
  // So does a market that joins others, whose holdout a later anchor would spend.
  const ownAnchor = useApp(({ timeline, circuit }) => {
    if (!market || !timeline || (market.known && timeline.anchor > market.anchor)) return undefined;
    const keeps = shared ? market.first < timeline.anchor : market.known && market.first === timeline.first;
    return keeps ? circuit.anchor : undefined;
  });
  const anchor = typedAnchor ?? ownAnchor ?? (market ? formatTime(market.anchor) : "");
  const complaint = market && anchorComplaint(market, anchor);
  const error = failure ?? (fault ?? preview?.error)?.message;
  const ready = market && !preview.error && !complaint && !pending && !busy;
  const previewed = previewAnchor !== null && !pending ? preview : undefined;

  function changed() {
    setPreviewAnchor(null);
    forgetFailure();
  }

  async function finish() {
    const { settings, findings } = await host.finishImport(importId, reading, anchor.trim());
    placeMarket(target, settings, anchor.trim(), market?.name);
    for (const { code, message, level } of findings) if (LIBRARY_NEWS.includes(code)) notify(message, level);
  }

  return (
    <Dialog
      wide
      title="Import prices"
      onClose={closeDialog}
      footer={
        <>
          <TargetChoice target={target} onChange={setTarget} />
          {(pending || busy) && <progress aria-label="Reading" value={progress} />}
          <button onClick={startOver}>Back</button>
          <button className="primary" disabled={!ready} onClick={() => run(finish)}>
            Seal and import
          </button>
        </>
      }
    >
      {error && <Callout tone="bad">{error}</Callout>}
      {!preview && !fault && <p className="muted">Reading…</p>}
      {(preview || fault) && (
        <div className="dialog-columns">
          <Corrections
            layouts={preview?.layouts ?? []}
            reading={reading}
            onChange={(corrected) => {
              setReading(withoutUnset(corrected));
              changed();
            }}
          />
          <div className="dialog-stack">
            <h3>Where the holdout starts</h3>
            {!market && <p className="muted">Once the file reads rightly, you set its anchor here.</p>}
            {market && (
              <AnchorChoice
                {...{ market, anchor, complaint }}
                onChange={(typed) => {
                  setTypedAnchor(typed);
                  changed();
                }}
              />
            )}
            {market && shared && (
              <Callout>A circuit has one anchor, so this one will hold for its other markets too.</Callout>
            )}
            {previewed?.spend && (
              <Callout tone="warning">
                This anchor spends {plural(previewed.spend.bars, "never-seen bar")}, so no rows are shown. Up
                to {formatTime(previewed.spend.safeAnchor)} it spends nothing.
              </Callout>
            )}
            {previewed?.rows && <FirstRows rows={previewed.rows} />}
            {market && !previewed && (
              <button disabled={!ready} onClick={() => setPreviewAnchor(anchor.trim())}>
                Preview the first visible rows
              </button>
            )}
          </div>
        </div>
      )}
      {preview?.findings.map((finding, index) => (
        <FindingCallout key={index} finding={finding} />
      ))}
    </Dialog>
  );
}
