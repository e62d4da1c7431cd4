import type { NodeReport } from "#host/api/types";
import { isIncomplete } from "../canvas/status.ts";
import { evaluate, openDialog, select, updateSettings } from "../state/actions.ts";
import { useGraph } from "../state/graph.ts";
import { useApp } from "../state/store.ts";
import { EmptyState } from "../ui/EmptyState.tsx";

/** The nearest node upstream that failed. */
function culpritOf(id: string): string | undefined {
  const { circuit, reports } = useApp.getState();
  const upstream = new Set([id]);
  for (const node of upstream) for (const { from, to } of circuit.edges) if (to === node) upstream.add(from);
  return [...upstream].find((node) => reports[node]?.status === "error");
}

function Failure({ id, report }: { id: string; report: NodeReport }) {
  const selected = useApp((app) => app.selected.includes(id));
  const { types, wires } = useGraph();
  const { code, message, remedies } = report.error ?? {};
  const lacksInput = types
    .get(id)
    ?.inputs.some(
      ({ name, optional }) => !optional && !wires.some(({ to, port }) => to === id && port === name),
    );
  if (code === "no-source")
    return (
      <EmptyState
        title="This node needs prices"
        action={
          <>
            <button onClick={() => openDialog({ kind: "import", node: id })}>Import prices…</button>
            <button onClick={() => openDialog({ kind: "library", node: id })}>Use a sample…</button>
          </>
        }
      >
        Drop a price file on it, or choose one here.
      </EmptyState>
    );
  const incomplete = isIncomplete(report);
  if (incomplete && lacksInput)
    return (
      <EmptyState
        title="This node needs an input"
        action={<button onClick={() => openDialog({ kind: "connect", node: id })}>Connect it…</button>}
      >
        {message}
      </EmptyState>
    );
  if (remedies) {
    const buttons = remedies.map(({ label, settings }) => (
      <button key={label} onClick={() => updateSettings(id, settings)}>
        {label}
      </button>
    ));
    return (
      <EmptyState title="Choose how to go on" action={buttons}>
        {message}
      </EmptyState>
    );
  }
  return (
    <EmptyState
      title={incomplete ? "This node is not set up yet" : "This node could not run"}
      action={
        <>
          {!selected && <button onClick={() => select([id])}>Show its settings</button>}
          {!incomplete && <button onClick={() => void evaluate({ heavy: true })}>Run again</button>}
        </>
      }
    >
      {message}
      {selected && <p>Change its settings in the inspector, and it runs again by itself.</p>}
    </EmptyState>
  );
}

/** Why a node has no results to show, and what to do about it. */
export function NextStep({ id, report }: { id: string; report: NodeReport | undefined }) {
  const consent = useApp((app) => app.consent);
  switch (report?.status) {
    case "error":
      return <Failure id={id} report={report} />;
    case "blocked": {
      const culprit = culpritOf(id);
      return (
        <EmptyState
          title="Waiting for a node upstream"
          action={culprit && <button onClick={() => select([culprit])}>Go to {culprit}</button>}
        >
          {report.reason}
        </EmptyState>
      );
    }
    case "waiting":
      return (
        <EmptyState
          title="Ready to run"
          action={
            <button className="primary" onClick={() => void evaluate({ heavy: true })}>
              Run now
            </button>
          }
        >
          {report.reason}
        </EmptyState>
      );
    case "ok":
      return (
        <EmptyState title="Nothing to draw here">
          Wire this node into another, and select that one.
        </EmptyState>
      );
    default:
      return (
        <EmptyState
          title={consent ? "The anchor needs your consent first" : "Running…"}
          action={!consent && <progress aria-label="Progress" value={report?.progress} />}
        >
          {report?.secondsLeft !== undefined && `About ${Math.ceil(report.secondsLeft)} s left`}
        </EmptyState>
      );
  }
}
