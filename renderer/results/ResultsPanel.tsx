import { openDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { NodeResults } from "./NodeResults.tsx";
import { shownNode } from "./shown-node.ts";
import "./results.css";

export function ResultsPanel() {
  const id = useApp(shownNode);
  const circuitId = useApp((app) => app.circuitId);
  return (
    <div className="results">
      {id === undefined ? (
        <EmptyState
          title="Results appear here"
          action={
            <>
              <button onClick={() => openDialog({ kind: "import" })}>Import prices…</button>
              <button onClick={() => openDialog({ kind: "library" })}>Use a sample…</button>
            </>
          }
        >
          A circuit starts with a market.
        </EmptyState>
      ) : (
        <NodeResults key={`${circuitId} ${id}`} id={id} />
      )}
    </div>
  );
}
