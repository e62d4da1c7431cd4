import { plural } from "#engine/view/format";
import { NodeIcon } from "../canvas/NodeIcon.tsx";
import { statusOf } from "../canvas/status.ts";
import { StatusLine } from "../canvas/StatusLine.tsx";
import { runCommand } from "../commands/handlers.ts";
import { Guide } from "../home/Guide.tsx";
import { select } from "../state/actions.ts";
import { selectedNode, useGraph } from "../state/graph.ts";
import { edit } from "../state/history.ts";
import { useApp } from "../state/store.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { NodeInspector } from "./NodeInspector.tsx";
import { ProseField } from "./widgets/plain.tsx";
import "./Inspector.css";

const ABOUT = { placeholder: "What is this circuit meant to find out?" };

function CircuitOutline() {
  const { types } = useGraph();
  const description = useApp((state) => state.circuit.description);
  const reports = useApp((state) => state.reports);
  return (
    <>
      <div className="inspector-head">
        <h2>Circuit</h2>
      </div>
      <div className="inspector-body fields">
        <div className="field wide">
          <ProseField
            label="Description"
            schema={ABOUT}
            value={description}
            onChange={(text) => edit((circuit) => void (circuit.description = text as string | undefined))}
          />
        </div>
        <p className="inspector-summary">
          {types.size > 0 ? "Select a node to edit it." : "Add a node, and its settings show here."}
        </p>
        <div className="outline">
          {[...types].map(([id, type]) => (
            <button key={id} className="quiet" onClick={() => select([id])}>
              <NodeIcon type={type} />
              <span>{id === type.type ? type.title : id}</span>
              <StatusLine status={statusOf(reports[id])} />
            </button>
          ))}
        </div>
      </div>
    </>
  );
}

function Subject() {
  const node = useApp(selectedNode);
  const type = useGraph().types.get(node?.id ?? "");
  const count = useApp((state) => state.selected.length);
  if (node && type) return <NodeInspector key={node.id} node={node} type={type} />;
  if (count < 2) return <CircuitOutline />;
  const actions = (
    <>
      <button onClick={() => runCommand("duplicate")}>Duplicate</button>
      <button onClick={() => runCommand("delete")}>Delete</button>
    </>
  );
  return (
    <EmptyState title={`${plural(count, "item")} selected`} action={actions}>
      Select one node to edit its settings.
    </EmptyState>
  );
}

export function Inspector() {
  return (
    <section className="inspector" aria-label="Inspector">
      <Subject />
      <Guide />
    </section>
  );
}
