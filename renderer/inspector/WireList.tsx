import { Cable } from "lucide-react";
import { wireId } from "../graph/graph.ts";
import { openDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { removeWire } from "../state/wiring.ts";
import { RemoveButton } from "./widgets/RemoveButton.tsx";

/** A node's wires as text, for the keyboard and for those of a file that cannot be drawn. */
export function WireList({ id }: { id: string }) {
  const edges = useApp((state) => state.circuit.edges).filter(({ from, to }) => from === id || to === id);
  return (
    <div className="wire-list">
      {edges.map((edge, at) => (
        <div key={wireId(edge) + at}>
          <span>
            {edge.to === id ? "From" : "To"} <code>{edge.to === id ? edge.from : edge.to}</code>
          </span>
          <RemoveButton what={`the wire from ${edge.from} to ${edge.to}`} onClick={() => removeWire(edge)} />
        </div>
      ))}
      <button className="quiet small add" onClick={() => openDialog({ kind: "connect", node: id })}>
        <Cable />
        Connect…
      </button>
    </div>
  );
}
