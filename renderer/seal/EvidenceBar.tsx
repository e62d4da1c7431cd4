import { Popover } from "@base-ui/react/popover";
import { ChevronDown, Lock, LockOpen } from "lucide-react";
import { EVIDENCE } from "#engine/validation/evidence";
import { plural } from "#engine/view/format";
import { openDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { Hint } from "../ui/Hint.tsx";
import { startCommit, startReveal } from "./actions.ts";
import { Chip, StatusChip } from "./Facts.tsx";
import { type Forward, forwardNode, useForward } from "./forward-node.ts";
import { STATUSES } from "./wording.ts";
import "./EvidenceBar.css";

const TRIALS_HELP =
  "Every model and set of parameters ever scored on this market, in any circuit. The more there are, the more a good result can be luck. Opens the ledger.";

function Standing({ forward }: { forward: Forward | undefined }) {
  if (!forward) return <Chip>No forward result</Chip>;
  const { status, outlook } = forward;
  if (status.state !== "revealed")
    return (
      <>
        <Chip>{status.state === "committed" ? "Committed" : "Not committed"}</Chip>
        {outlook.bars > 0 ? <StatusChip {...outlook} /> : <Chip tone="warning">No holdout</Chip>}
      </>
    );
  const { passed, holdout, look } = status.stamp;
  return (
    <>
      <Chip tone={passed ? "good" : "bad"}>{passed ? "Passed" : "Failed"}</Chip>
      <StatusChip status={holdout} look={look} />
    </>
  );
}

function Rungs({ rungs, current }: { rungs: [string, string][]; current: string | undefined }) {
  return (
    <ol className="ladder">
      {rungs.map(([name, meaning]) => (
        <li key={name} aria-current={name === current || undefined}>
          <strong>{name}</strong>
          <span>{meaning}</span>
        </li>
      ))}
    </ol>
  );
}

export function EvidenceBar() {
  const forward = useForward(useApp(forwardNode));
  const evidence = useApp((app) => forward?.evidence ?? app.evidence);
  const trials = useApp((app) => app.trials);
  const status = forward?.status;
  return (
    <div className="evidence-bar" role="group" aria-label="Evidence">
      <Popover.Root>
        <Popover.Trigger className="quiet evidence-label">
          <span className="muted">Evidence</span> <strong>{evidence}</strong> <Standing forward={forward} />
          <ChevronDown aria-hidden />
        </Popover.Trigger>
        <Popover.Portal>
          <Popover.Positioner sideOffset={6} align="end" className="evidence-place">
            <Popover.Popup className="evidence-popup">
              <Popover.Title>Kinds of evidence, strongest first</Popover.Title>
              <p className="muted">The label says how a result was tested, not whether it is good.</p>
              <Rungs rungs={Object.entries(EVIDENCE)} current={evidence} />
              <h2>States of the holdout</h2>
              <Rungs
                rungs={Object.entries(STATUSES).map(([name, { meaning }]) => [name, meaning])}
                current={status?.state === "revealed" ? status.stamp.holdout : forward?.outlook.status}
              />
            </Popover.Popup>
          </Popover.Positioner>
        </Popover.Portal>
      </Popover.Root>
      <Hint text={TRIALS_HELP}>
        <button className="quiet" onClick={() => openDialog({ kind: "ledger" })}>
          {trials === null ? "Ledger" : plural(trials, "trial")}
        </button>
      </Hint>
      {status?.state === "committed" && (
        <button className="primary" onClick={startReveal}>
          <LockOpen /> Reveal…
        </button>
      )}
      {(!status || status.state === "sealed") && (
        <button className={status && "primary"} onClick={startCommit}>
          <Lock /> Commit…
        </button>
      )}
    </div>
  );
}
