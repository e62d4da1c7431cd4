import { Lock, LockOpen } from "lucide-react";
import { parseTime } from "#engine/market/time";
import { formatTime, plural } from "#engine/view/format";
import type { Timeline as TimelineData } from "#host/api/types";
import { Key } from "../charts/Legend.tsx";
import { setAnchor } from "../state/actions.ts";
import { type AppState, useApp } from "../state/store.ts";
import { Term } from "../ui/Term.tsx";
import { AnchorField } from "./AnchorField.tsx";
import { AnchorHandle } from "./AnchorHandle.tsx";
import { FoldBars } from "./FoldBars.tsx";
import { clamped, seenEdge, shadingOf, wholeSpan } from "./ledger-shading.ts";
import { PriceLine } from "./PriceLine.tsx";
import { placed, SealKeys, SealStrip } from "./SealStrip.tsx";
import { useDraggedAnchor } from "./use-dragged-anchor.ts";
import "./timeline.css";

const ANCHOR_HELP =
  "Bars before the anchor are visible to every node. Bars from it on are the holdout, which stays sealed until a reveal.";

const shownFolds = ({ selected, circuit, reports }: AppState) =>
  [...selected, ...circuit.nodes.map((node) => node.id)]
    .map((id) => reports[id]?.folds)
    .find((folds) => folds?.length);

/** What the anchor's place means for the holdout. */
function remark(timeline: TimelineData, anchor: number, edge: number): string | undefined {
  if (anchor > edge) return `Dates from ${formatTime(edge)} were never seen. Going there spends them.`;
  const sealed = shadingOf(timeline, anchor);
  const seen = sealed.findLast(({ kind }) => kind === "seen");
  if (sealed.some(({ kind }) => kind === "revealed"))
    return "Revealed dates stay revealed, wherever the anchor goes.";
  return seen && `Rewinding is free, but dates up to ${formatTime(seen.to)} stay seen.`;
}

function MarketTimeline({ timeline }: { timeline: TimelineData }) {
  const written = useApp((app) => parseTime(app.circuit.anchor ?? ""));
  const folds = useApp(shownFolds);
  const edge = seenEdge(timeline, timeline.anchor);
  const [dragged, move] = useDraggedAnchor(edge);
  const anchor = dragged ?? (Number.isNaN(written) ? timeline.anchor : written);
  const whole = wholeSpan(timeline);
  const visibleTo = clamped(timeline, Math.min(anchor, edge));

  const ahead = shadingOf(timeline, anchor).map(({ kind }) => kind);
  const isRewound = ahead.includes("seen") && !ahead.includes("revealed") && edge < whole.to;
  const Padlock = timeline.revealed.some(({ to }) => to > anchor) ? LockOpen : Lock;

  return (
    <>
      <div className="timeline-head">
        <strong className="timeline-name">{timeline.price.label}</strong>
        <ul className="legend">
          {folds && <Key look="fold" token="in-sample" label="Train" />}
          {folds && <Key look="fold" token="out-of-sample" label="Test" />}
          {folds?.some((fold) => fold.dropped.length > 0) && <Key look="fold" token="text" label="Dropped" />}
          <SealKeys anchored />
        </ul>
        <span className="timeline-remark" role="status">
          {remark(timeline, clamped(timeline, anchor), edge)}
        </span>
        {dragged === undefined && isRewound && (
          <button className="small" onClick={() => setAnchor(formatTime(edge))}>
            Back to the seal
          </button>
        )}
        <label htmlFor="anchor-date">
          <Term help={ANCHOR_HELP}>Anchor</Term>
        </label>
        <AnchorField map={timeline} anchor={anchor} onChange={(to) => setAnchor(formatTime(to))} />
      </div>
      <div className="timeline-track">
        <PriceLine price={timeline.price} {...whole} />
        {folds && <FoldBars folds={folds} {...whole} />}
        <SealStrip map={timeline} anchor={visibleTo} />
        <div className="sealed-span" style={placed(whole, { from: visibleTo, to: whole.to })}>
          {clamped(timeline, anchor) <= edge && timeline.sealedBars > 0 && (
            <span>
              <Padlock aria-hidden /> Holdout, {plural(timeline.sealedBars, "bar")}
            </span>
          )}
        </div>
        {anchor > edge && (
          <div
            className="timeline-spent"
            style={placed(whole, { from: edge, to: clamped(timeline, anchor) })}
          />
        )}
        <AnchorHandle map={timeline} anchor={anchor} label="Anchor on the timeline" onMove={move} />
      </div>
    </>
  );
}

export function Timeline() {
  const timeline = useApp((app) => app.timeline);
  return (
    <div className="timeline">
      {timeline ? (
        <MarketTimeline timeline={timeline} />
      ) : (
        <p className="timeline-empty muted">
          Give a Data node a market, and its dates, the folds and the sealed holdout appear here.
        </p>
      )}
    </div>
  );
}
