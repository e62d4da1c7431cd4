import { Plus } from "lucide-react";
import { memo } from "react";
import type { NodeDescription } from "#nodes/description";
import { openDialog } from "../state/actions.ts";
import { useApp } from "../state/store.ts";
import { addWiredNode } from "../state/wiring.ts";
import { Hint } from "../ui/Hint.tsx";
import { NodeIcon } from "./NodeIcon.tsx";

/** The nodes of the first template have their names on show. The others make do with icons. */
export const Palette = memo(function Palette({ onDrag }: { onDrag: (type?: NodeDescription) => void }) {
  const { nodeTypes, templates } = useApp((state) => state.welcome);
  const main = nodeTypes.filter(({ type }) => templates[0]?.circuit.nodes.some((node) => node.type === type));
  const item = (type: NodeDescription) => (
    <Hint
      key={type.type}
      text={
        <>
          <strong>{type.title}.</strong> {type.summary}
        </>
      }
    >
      <button
        className={main.includes(type) ? "quiet small" : "quiet small icon"}
        aria-label={`Add ${type.title}`}
        tabIndex={-1}
        draggable
        onDragStart={(event) => {
          event.dataTransfer.setData("text/plain", type.title);
          onDrag(type);
        }}
        onDragEnd={() => onDrag(undefined)}
        onClick={() => addWiredNode(type)}
      >
        <NodeIcon type={type} />
        {main.includes(type) && type.title}
      </button>
    </Hint>
  );
  return (
    <div className="palette" role="group" aria-label="Node palette">
      <button className="small" onClick={() => openDialog({ kind: "add" })}>
        <Plus />
        Add node
      </button>
      {main.map(item)}
      <span className="divider" />
      {nodeTypes.filter((type) => !main.includes(type)).map(item)}
    </div>
  );
});
