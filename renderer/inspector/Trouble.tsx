import type { CircuitNode } from "#engine/graph/circuit";
import type { NodeDescription } from "#nodes/description";
import { statusOf } from "../canvas/status.ts";
import { updateSettings } from "../state/actions.ts";
import { useApp } from "../state/store.ts";

/** Why a node has no result. It stands under the form, so that its coming and going moves no field. */
export function Trouble({ node, type }: { node: CircuitNode; type: NodeDescription }) {
  const { why, tone } = statusOf(useApp((state) => state.reports[node.id]));
  const unknown = Object.keys(node.settings).filter(
    (name) => !Object.hasOwn(type.schema.properties ?? {}, name),
  );
  if (!why) return null;
  return (
    <div className="trouble" data-trouble={tone} role="status" tabIndex={0}>
      <p>{why}</p>
      {unknown.map((name) => (
        <button key={name} className="small" onClick={() => updateSettings(node.id, { [name]: undefined })}>
          Remove the setting <code>{name}</code>
        </button>
      ))}
    </div>
  );
}
