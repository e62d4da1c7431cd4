import { Handle, type NodeProps, Position, useViewportStore } from "@xyflow/react";
import { memo } from "react";
import type { Edge } from "#engine/graph/circuit";
import type { Headline } from "#engine/view/blocks";
import { format } from "#engine/view/format";
import { currentGraph } from "../state/graph.ts";
import { useApp } from "../state/store.ts";
import { NodeIcon } from "./NodeIcon.tsx";
import { statusOf } from "./status.ts";
import { StatusLine } from "./StatusLine.tsx";
import { edgeTo, refusalOf, useWireDrag } from "./wire-drag.ts";
import "./NodeCard.css";

/** Further out than this, a card shows less, in larger type. */
const FAR_ZOOM = 0.7;

function Sparkline({ values }: { values: number[] }) {
  const known = values.filter(Number.isFinite);
  const low = Math.min(...known);
  const range = Math.max(...known) - low || 1;
  const points = known.map((value, at) => `${at},${(1 - (value - low) / range).toFixed(3)}`);
  return (
    <svg
      className="sparkline"
      viewBox={`0 0 ${Math.max(1, known.length - 1)} 1`}
      preserveAspectRatio="none"
      aria-hidden
    >
      <polyline points={points.join(" ")} />
    </svg>
  );
}

function HeadlineView({ headline: { figure, sparkline } }: { headline: Headline }) {
  const value = format(figure.value, figure.unit);
  const long = value.length > 9;
  return (
    <div className="node-headline" title={figure.help ?? `${figure.label}: ${value}`}>
      <span className="node-figure-label">{figure.label}</span>
      <div className="node-figure" style={{ color: figure.tone && `var(--${figure.tone})` }}>
        <b data-long={long || undefined}>{value}</b>
        {sparkline && !long && <Sparkline values={sparkline} />}
      </div>
    </div>
  );
}

export const NodeCard = memo(({ id }: NodeProps) => {
  const type = useApp((state) => currentGraph(state).types.get(id));
  const report = useApp((state) => state.reports[id]);
  const start = useWireDrag((drag) => drag.start);
  const far = useViewportStore(({ transform }) => transform[2] < FAR_ZOOM);
  if (!type) return null;

  const status = statusOf(report);
  const fit = (edge?: Edge) =>
    start && start.node !== id ? edge !== undefined && !refusalOf(edge) : undefined;
  return (
    <div
      className="node-card"
      data-far={far || undefined}
      data-status={report?.status}
      data-fits={fit(start && edgeTo(start, id))}
    >
      <div className="node-title">
        <NodeIcon type={type} />
        <strong>{type.title}</strong>
        {id !== type.type && <span title={id}>{id.replace(`${type.type}-`, "")}</span>}
      </div>
      {status.why ? (
        <p className="node-why" title={status.why}>
          {status.why}
        </p>
      ) : (
        report?.headline && <HeadlineView headline={report.headline} />
      )}
      <StatusLine status={status} />
      {report?.progress !== undefined && (
        <div className="node-progress" style={{ scale: `${report.progress} 1` }} />
      )}
      {type.inputs.map((port, at) => (
        <Handle
          key={port.name}
          id={port.name}
          type="target"
          position={Position.Left}
          style={{ top: `${50 + at * 24}%` }}
          data-carries={port.accepts[0]}
          data-optional={port.optional}
          data-fits={fit(start?.end === "source" ? edgeTo(start, id, port.name) : undefined)}
          title={port.label}
        />
      ))}
      {type.output && (
        <Handle
          type="source"
          position={Position.Right}
          data-carries={type.output}
          data-fits={fit(start?.end === "target" ? edgeTo(start, id) : undefined)}
          title={`Gives a ${type.output}`}
        />
      )}
    </div>
  );
});
