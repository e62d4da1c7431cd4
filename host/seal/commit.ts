import { isoTime } from "#engine/market/time";
import { Problem } from "#engine/problem";
import { formatTime } from "#engine/view/format";
import type { Commitment } from "#nodes/holdout";
import { stored } from "../vault/dataset.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { commitmentHash } from "./design.ts";
import { assess } from "./outlook.ts";
import type { Proposal } from "./proposal.ts";
import { matchingCommitment } from "./standing.ts";

/** Committing the same again gives the first commitment. */
export function commit(workspace: Workspace, proposal: Proposal): Commitment {
  const { ledger, trials } = workspace;
  ledger.audit();
  return ledger.write((append) => {
    const match = matchingCommitment(ledger, proposal);
    if (match) return match.commitment;
    if (assess(workspace, proposal).outlook.bars === 0) {
      throw new Problem(
        "no-holdout",
        `"${proposal.draft.node}" has no holdout: no bar lies at or past the anchor, ${formatTime(proposal.anchor)}. Move the anchor back, or import newer prices.`,
      );
    }
    const draft = { ...proposal.draft, trials: trials.count(proposal.traded) };
    const commitment = { commitment: commitmentHash(draft), committedAt: isoTime(Date.now()), ...draft };
    const symbols = proposal.symbols.map((some) => some.map(stored));
    append({ kind: "committed", commitment, scope: proposal.scope, symbols });
    return commitment;
  });
}
