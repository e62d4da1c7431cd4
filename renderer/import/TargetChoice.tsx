import { useApp } from "../state/store.ts";
import { dataNodes, type Target } from "./place-market.ts";

export function TargetChoice({ target, onChange }: { target: Target; onChange: (target: Target) => void }) {
  const nodes = dataNodes({ circuit: useApp((app) => app.circuit) });
  if (nodes.length === 0) return null;
  return (
    <label className="import-target">
      <span className="muted">Put it in</span>
      <select
        value={target.node ?? ""}
        onChange={(event) => onChange({ ...target, node: event.target.value })}
      >
        <option value="">A new Data node</option>
        {nodes.map(({ id }) => (
          <option key={id} value={id}>
            {id}, replacing its market
          </option>
        ))}
      </select>
    </label>
  );
}
