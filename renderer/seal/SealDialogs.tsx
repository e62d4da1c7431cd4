import { closeDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { NextStep } from "../results/NextStep.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { CommitDialog } from "./CommitDialog.tsx";
import { ConsentDialog } from "./ConsentDialog.tsx";
import { LedgerDialog } from "./LedgerDialog.tsx";
import { RevealDialog } from "./RevealDialog.tsx";

function ForwardDialog({ kind, node }: { kind: "commit" | "reveal"; node: string }) {
  const report = useApp((app) => app.reports[node]);
  if (!report?.forward)
    return (
      <Dialog title="The forward test is not ready" onClose={closeDialog}>
        <NextStep id={node} report={report} />
      </Dialog>
    );
  const Kind = kind === "commit" ? CommitDialog : RevealDialog;
  return <Kind node={node} forward={report.forward} />;
}

export function SealDialogs() {
  const consent = useApp((app) => app.consent);
  const dialog = useApp((app) => app.dialog);
  if (consent) return <ConsentDialog {...consent} />;
  if (dialog?.kind === "ledger") return <LedgerDialog />;
  return (dialog?.kind === "commit" || dialog?.kind === "reveal") && <ForwardDialog {...dialog} />;
}
