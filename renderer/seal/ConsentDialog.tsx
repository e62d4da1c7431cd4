import { parseTime } from "#engine/market/time";
import { format, formatTime, plural } from "#engine/view/format";
import type { Spend } from "#host/api/types";
import { Callout } from "../results/Callout.tsx";
import { evaluate, refuseConsent } from "../state/actions.ts";
import { Dialog } from "../ui/Dialog.tsx";

export function ConsentDialog({ spend, anchor }: { spend: Spend; anchor: string }) {
  const { bars, barsLeft, safeAnchor } = spend;
  return (
    <Dialog
      title="Spend part of the holdout?"
      onClose={refuseConsent}
      footer={
        <>
          <button autoFocus onClick={refuseConsent}>
            Keep it sealed
          </button>
          <button className="danger" onClick={() => void evaluate({ unseal: true })}>
            Spend {plural(bars, "bar")}
          </button>
        </>
      }
    >
      <p>
        An anchor at {formatTime(parseTime(anchor))} shows <strong>{plural(bars, "bar")}</strong> that you
        have never seen, {format(bars / (bars + barsLeft), "share")} of all that are left. Up to{" "}
        {formatTime(safeAnchor)} it spends nothing.
      </p>
      <Callout tone="warning">
        This cannot be undone: the ledger keeps those dates as seen, even if you rewind.{" "}
        {barsLeft > 0
          ? `${plural(barsLeft, "bar")} would stay sealed.`
          : "No bar would be left for a clean forward test."}
      </Callout>
    </Dialog>
  );
}
