import type { Circuit } from "#engine/graph/circuit";
import { format } from "#engine/view/format";
import { placed } from "../graph/layout.ts";
import { host } from "../host.ts";
import { closeDialog } from "../state/actions.ts";
import { edit } from "../state/history.ts";
import { useApp } from "../state/store.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { EmptyState } from "../ui/EmptyState.tsx";
import { useFetched } from "../ui/useFetched.ts";
import { changesBetween } from "./changes.ts";
import { whenText } from "./when.ts";
import "./home.css";

const listRuns = async (circuitId: string) => (await host.listRuns(circuitId)).sort((a, b) => b.at - a.at);

function restore(circuit: Circuit): void {
  closeDialog();
  edit(() => placed(circuit));
}

export function RunHistory() {
  const runs = useFetched(
    listRuns,
    useApp((state) => state.circuitId),
  );
  return (
    <Dialog title="History of runs" onClose={closeDialog} wide>
      <p className="muted">
        Restoring brings back the circuit as it was, and can be undone. The ledger keeps every trial,
        commitment and reveal.
      </p>
      {runs?.length === 0 ? (
        <EmptyState title="No runs yet">
          Wire a Data node into a model, and its first run is listed here.
        </EmptyState>
      ) : (
        <table className="run-history">
          <thead>
            <tr>
              <th>When</th>
              <th>What changed</th>
              <th>Result</th>
              <th>
                <span className="visually-hidden">Restore</span>
              </th>
            </tr>
          </thead>
          <tbody>
            {runs?.map(({ at, circuit, figure }, index) => (
              <tr key={index}>
                <td>{whenText(at)}</td>
                <td>
                  {runs[index + 1]
                    ? changesBetween(runs[index + 1].circuit, circuit).join("; ") || "run again"
                    : "first run"}
                </td>
                <td>
                  <strong>{figure && format(figure.value, figure.unit)}</strong>
                  <div className="muted">{figure?.label}</div>
                </td>
                <td>
                  <button className="small" onClick={() => restore(circuit)}>
                    Restore
                  </button>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}
