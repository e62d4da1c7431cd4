import { criteriaText } from "#engine/view/criteria";
import { formatParams } from "#engine/view/format";
import { Callout } from "../results/Callout.tsx";
import { openDialog } from "../state/actions.ts";
import { labelled } from "../state/graph.ts";
import type { Forward } from "./forward-node.ts";
import { StampCard } from "./StampCard.tsx";
import { holdoutText, momentText } from "./wording.ts";

/** Where a forward test stands, and its next step. */
export function ForwardState({ id, forward: { status, outlook, draft } }: { id: string; forward: Forward }) {
  if (status.state === "revealed") return <StampCard stamp={status.stamp} />;
  const step = (kind: "commit" | "reveal", label: string) => (
    <button className="primary small" onClick={() => openDialog({ kind, node: id })}>
      {label}
    </button>
  );
  if (status.state === "committed")
    return (
      <Callout tone="holdout" action={step("reveal", "Reveal the holdout…")}>
        <strong>Committed {momentText(status.commitment.committedAt)}.</strong> To pass:{" "}
        {criteriaText(status.commitment.criteria)}. Any edit upstream voids the commitment.
      </Callout>
    );
  if (status.outdated)
    return (
      <Callout tone="warning" action={step("commit", "Commit again…")}>
        <strong>
          The commitment of {momentText(status.outdated.commitment.committedAt)} no longer matches.
        </strong>{" "}
        Undo these changes to return to it, or commit again.
        <ul>
          {status.outdated.changes.map((change, index) => (
            <li key={index}>{labelled(change, id)}</li>
          ))}
        </ul>
      </Callout>
    );
  return (
    <Callout tone="holdout" action={step("commit", "Commit to it…")}>
      <strong>The holdout is sealed: {holdoutText(draft.anchor, outlook).toLowerCase()}.</strong> When you
      have finished tuning, commit to {formatParams(draft.params)}, and then reveal it once.
    </Callout>
  );
}
