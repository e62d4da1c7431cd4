import { Background, Panel, ReactFlow, SelectionMode } from "@xyflow/react";
import { LayoutGrid, Scan, StickyNote } from "lucide-react";
import { type DragEvent, type MouseEvent, useState } from "react";
import type { Wire } from "#engine/graph/wiring";
import type { NodeDescription } from "#nodes/description";
import { CommandButton } from "../commands/CommandButton.tsx";
import { NEW_NODE, withNew } from "../graph/graph.ts";
import { addNode, openDialog } from "../state/actions.ts";
import { currentGraph } from "../state/graph.ts";
import { useApp } from "../state/store.ts";
import { insertIntoWire } from "../state/wiring.ts";
import { EmptyState } from "../ui/EmptyState.tsx";
import { NodeCard } from "./NodeCard.tsx";
import { NoteCard } from "./NoteCard.tsx";
import { Overview } from "./Overview.tsx";
import { Palette } from "./Palette.tsx";
import { useFlow, wireUnder } from "./useFlow.ts";
import { centredOn, FIT, pointOf, view } from "./viewport.ts";
import { edgeTo, refusalOf, useWireDrag, wireDragHandlers } from "./wire-drag.ts";
import "@xyflow/react/base.css";
import "./Canvas.css";

const NODE_TYPES = { card: NodeCard, note: NoteCard };
const ADDS_TO_SELECTION = ["Shift", "Meta", "Control"];

function Refusal() {
  const { start, over } = useWireDrag();
  const refusal = start && over !== undefined && over !== start.node && refusalOf(edgeTo(start, over));
  return (
    refusal && (
      <Panel position="top-center" className="refusal">
        {refusal}
      </Panel>
    )
  );
}

function addAtPointer(event: MouseEvent): void {
  if (!(event.target as Element).matches(".react-flow__pane")) return;
  event.preventDefault();
  openDialog({ kind: "add", position: centredOn(pointOf(event.nativeEvent)) });
}

export function Canvas() {
  const empty = useApp(({ circuit }) => circuit.nodes.length === 0 && !circuit.notes?.length);
  const [opensWithNodes] = useState(!empty);
  const [carried, setCarried] = useState<NodeDescription>();
  const [hovered, setHovered] = useState<Wire>();

  function carryOver(event: DragEvent) {
    if (!carried) return;
    event.preventDefault();
    const position = centredOn(pointOf(event.nativeEvent));
    const wire = wireUnder(withNew(currentGraph(), carried), NEW_NODE, position);
    setHovered(wire);
    if (event.type !== "drop") return;
    const gesture = Symbol();
    const id = addNode(carried.type, { position }, gesture);
    if (wire) insertIntoWire(id, wire, gesture);
  }

  return (
    <section className="canvas" aria-label="Canvas">
      <div className="canvas-bar">
        <Palette onDrag={setCarried} />
        <CommandButton id="add-note" Icon={StickyNote} small />
        <CommandButton id="tidy" Icon={LayoutGrid} small />
        <CommandButton id="fit" Icon={Scan} small />
      </div>
      <div
        className="canvas-field"
        onDragOver={carryOver}
        onDrop={carryOver}
        onPointerMove={(event) => void (view.pointer = pointOf(event.nativeEvent))}
        onPointerLeave={() => void (view.pointer = undefined)}
        onDoubleClick={addAtPointer}
        onContextMenu={addAtPointer}
      >
        <ReactFlow
          {...useFlow(carried && hovered)}
          {...wireDragHandlers}
          nodeTypes={NODE_TYPES}
          onInit={(flow) => Object.assign(view, { flow, chosen: false })}
          onMove={(event) => void (view.chosen ||= event !== null)}
          fitView={opensWithNodes}
          fitViewOptions={FIT}
          minZoom={0.1}
          maxZoom={1.75}
          zoomOnDoubleClick={false}
          edgesFocusable={false}
          deleteKeyCode={null}
          multiSelectionKeyCode={ADDS_TO_SELECTION}
          selectionMode={SelectionMode.Partial}
          proOptions={{ hideAttribution: true }}
        >
          <Background gap={16} />
          <Overview />
          <Refusal />
        </ReactFlow>
        {empty && (
          <EmptyState
            title="An empty circuit"
            action={
              <>
                <button onClick={() => openDialog({ kind: "import" })}>Import prices…</button>
                <button onClick={() => openDialog({ kind: "home" })}>Start from a template…</button>
              </>
            }
          >
            Drop a price file here, or drag in a Data node from above.
          </EmptyState>
        )}
      </div>
    </section>
  );
}
