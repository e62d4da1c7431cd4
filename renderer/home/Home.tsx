import { FolderOpen, Plus, Trash2, Upload } from "lucide-react";
import { useState } from "react";
import { plural } from "#engine/view/format";
import type { CircuitSummary } from "#host/api/types";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { runCommand } from "../commands/handlers.ts";
import { graphOf } from "../graph/graph.ts";
import { host } from "../host.ts";
import { closeDialog } from "../state/actions.ts";
import { notifyFailure } from "../state/notices.ts";
import { createCircuit, openCircuit, saveNow } from "../state/session.ts";
import { useApp } from "../state/store.ts";
import { Dialog } from "../ui/Dialog.tsx";
import { useFetched } from "../ui/useFetched.ts";
import { whenText } from "./when.ts";
import "./home.css";

const listCircuits = () => saveNow().then(() => host.listCircuits());

function Recent({ circuit, onDeleted }: { circuit: CircuitSummary; onDeleted: () => void }) {
  const isOpen = useApp((state) => state.circuitId === circuit.id);
  const [doomed, setDoomed] = useState(false);
  return (
    <li>
      <button
        className="quiet listed"
        onClick={() => (isOpen ? closeDialog() : openCircuit(circuit.id).catch(notifyFailure))}
      >
        <strong>{circuit.name}</strong>
        <small>
          {isOpen ? "Open now" : whenText(circuit.savedAt)} · {plural(circuit.nodes, "node")}
        </small>
      </button>
      {!isOpen && (
        <button
          className={doomed ? "danger small" : "quiet icon small"}
          aria-label={doomed ? undefined : `Delete ${circuit.name}`}
          onBlur={() => setDoomed(false)}
          onClick={() =>
            doomed ? host.deleteCircuit(circuit.id).then(onDeleted, notifyFailure) : setDoomed(true)
          }
        >
          {doomed ? "Delete for good" : <Trash2 />}
        </button>
      )}
    </li>
  );
}

export function Home() {
  const { templates, nodeTypes, version, workspace } = useApp((state) => state.welcome);
  const [deletions, setDeletions] = useState(0);
  const circuits = useFetched(listCircuits, deletions);
  return (
    <Dialog title="Home" onClose={closeDialog} wide>
      <div className="home">
        <section aria-label="Your circuits">
          <h3>Start</h3>
          <div className="home-starts">
            <button onClick={() => runCommand("new")}>
              <Plus />
              New circuit
            </button>
            <button onClick={() => runCommand("open")}>
              <FolderOpen />
              Open a circuit file…
            </button>
            <button onClick={() => runCommand("import")}>
              <Upload />
              Import prices…
            </button>
          </div>
          <h3>Recent</h3>
          <ul className="recents">
            {circuits?.map((circuit) => (
              <Recent key={circuit.id} circuit={circuit} onDeleted={() => setDeletions(deletions + 1)} />
            ))}
          </ul>
        </section>
        <section aria-label="Templates">
          <h3>Templates</h3>
          <div className="templates">
            {templates.map(({ id, title, summary, circuit }) => (
              <button key={id} className="listed" onClick={() => createCircuit(circuit).catch(notifyFailure)}>
                <strong>{title}</strong>
                <small>{summary}</small>
                <span className="template-nodes">
                  {[...graphOf(circuit, nodeTypes).types].map(([node, type]) => (
                    <NodeIcon key={node} type={type} />
                  ))}
                </span>
              </button>
            ))}
          </div>
        </section>
      </div>
      <small className="muted">
        Anchorfold {version}. Your work is saved as you go, in {workspace}. Nothing here is investment advice.
      </small>
    </Dialog>
  );
}
