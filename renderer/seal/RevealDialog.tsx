import { useState } from "react";
import { criteriaText } from "#engine/view/criteria";
import { formatParams } from "#engine/view/format";
import { host } from "../host.ts";
import { Callout } from "../results/Callout.tsx";
import { closeDialog, evaluate, select } from "../state/actions.ts";
import { saveNow } from "../state/session.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { Facts, StatusChip } from "./Facts.tsx";
import type { Forward } from "./forward-node.ts";
import { useAction } from "./use-action.ts";
import { holdoutText, momentText, STATUSES, statusText } from "./wording.ts";

export function RevealDialog({
  node,
  forward: { status, outlook, draft },
}: {
  node: string;
  forward: Forward;
}) {
  const { busy, failure, run } = useAction();
  const mark = statusText(outlook.status, outlook.look);
  // Acceptance is of one mark: if another process reveals meanwhile, it must be given again.
  const [acceptedMark, setAcceptedMark] = useState<string>();
  const accepted = acceptedMark === mark;
  const clean = outlook.status === "clean";
  const commitment = status.state === "committed" ? status.commitment : undefined;
  const { hypothesis, criteria, params, anchor } = commitment ?? draft;

  async function reveal() {
    try {
      await saveNow();
      await host.reveal(node, accepted);
    } finally {
      await evaluate();
    }
    closeDialog();
    select([node]);
  }

  return (
    <Dialog
      title="Reveal the holdout"
      onClose={closeDialog}
      footer={
        <>
          <button autoFocus onClick={closeDialog}>
            Not yet
          </button>
          <button
            className="primary"
            disabled={busy || outlook.bars === 0 || !(clean || accepted)}
            onClick={() => run(reveal)}
          >
            Reveal
          </button>
        </>
      }
    >
      <p>
        The frozen parameters run once over the holdout. The result is stamped and entered in the ledger
        before you see it, pass or fail. <strong>This cannot be undone.</strong>
      </p>
      <Facts
        facts={{
          Hypothesis: hypothesis,
          "To pass": criteriaText(criteria),
          Parameters: formatParams(params),
          Committed: commitment && momentText(commitment.committedAt),
          Holdout: (
            <>
              {holdoutText(anchor, outlook)} <StatusChip {...outlook} />
            </>
          ),
        }}
      />
      {outlook.bars === 0 && <Callout>Import newer bars of this market, and then reveal them.</Callout>}
      {!clean && (
        <>
          <Callout tone="warning">
            This holdout is not clean. {STATUSES[outlook.status].meaning} That mark follows the result
            everywhere.
          </Callout>
          <label className="acceptance">
            <input
              type="checkbox"
              checked={accepted}
              onChange={(event) => setAcceptedMark(event.target.checked ? mark : undefined)}
            />
            I accept a stamp that says “{mark}”
          </label>
        </>
      )}
      {failure && <Callout tone="bad">{failure}</Callout>}
    </Dialog>
  );
}
