// The circuit as React Flow wants it, and its gestures as edits of the circuit.
import type { Edge, Node, ReactFlowProps } from "@xyflow/react";
import { useMemo, useRef, useState } from "react";
import type { Wire } from "#engine/graph/wiring";
import { type Graph, planInsertion, wireId } from "../graph/graph.ts";
import { crosses, NODE } from "../graph/layout.ts";
import { select } from "../state/actions.ts";
import { moveTo } from "../state/editing.ts";
import { useGraph } from "../state/graph.ts";
import { type Position, useApp } from "../state/store.ts";
import { insertIntoWire } from "../state/wiring.ts";

const NO_DATA = {};
const NOTHING_MOVED = new Map<string, Position>();

/** The wire that a node would go into, were it dropped at `place`. */
export function wireUnder(graph: Graph, id: string, place: Position): Wire | undefined {
  const { circuit } = useApp.getState();
  return graph.wires.find((wire) => crosses(circuit, wire, place) && planInsertion(graph, id, wire));
}

function toggled(ids: string[], changes: { id: string; selected: boolean }[]): string[] {
  if (changes.length === 0) return ids;
  const kept = ids.filter((id) => !changes.some((change) => change.id === id));
  return [...kept, ...changes.filter(({ selected }) => selected).map(({ id }) => id)];
}

function useEdges(graph: Graph, aimedAt?: Wire): Edge[] {
  const selectedWires = useApp((state) => state.selectedWires);
  return useMemo(() => {
    const drawable = graph.refused.flatMap(({ edge }) => {
      const port = graph.types.get(edge.to)?.inputs[0]?.name;
      const standing = graph.wires.some((wire) => wireId(wire) === wireId(edge));
      return port && graph.types.get(edge.from)?.output && !standing ? { ...edge, port } : [];
    });
    return [...graph.wires, ...drawable].map((wire, at) => ({
      id: wireId(wire),
      source: wire.from,
      target: wire.to,
      targetHandle: wire.port,
      selected: selectedWires.includes(wireId(wire)),
      className: at >= graph.wires.length ? "refused" : wire === aimedAt ? "aimed-at" : undefined,
      domAttributes: { "data-carries": graph.types.get(wire.from)?.output } as Edge["domAttributes"],
    }));
  }, [graph, selectedWires, aimedAt]);
}

/** `hovered` is the wire under a node that is being dragged in from the palette. */
export function useFlow(hovered?: Wire): ReactFlowProps {
  const graph = useGraph();
  const cards = useApp((state) => state.circuit.nodes);
  const notes = useApp((state) => state.circuit.notes);
  const selected = useApp((state) => state.selected);
  // Kept here until the drop, so that a drag redraws the canvas alone.
  const [moving, setMoving] = useState(NOTHING_MOVED);
  const [sizes, setSizes] = useState(new Map<string, Node["measured"]>());
  const gesture = useRef<unknown>(undefined);

  const nodes = useMemo(() => {
    const shared = ({ id, position = { x: 0, y: 0 } }: { id: string; position?: Position }) => ({
      id,
      data: NO_DATA,
      position: moving.get(id) ?? position,
      selected: selected.includes(id),
      measured: sizes.get(id),
    });
    return [
      ...(notes ?? []).map((note) => ({ ...shared(note), type: "note", ariaLabel: "Note" })),
      ...cards.map((node) => ({
        ...shared(node),
        ...NODE,
        type: "card",
        ariaLabel: `${graph.types.get(node.id)?.title} node ${node.id}`,
      })),
    ];
  }, [cards, notes, graph, moving, selected, sizes]);

  const [lone] = moving.size === 1 ? moving : [];
  return {
    nodes,
    edges: useEdges(graph, lone ? wireUnder(graph, ...lone) : hovered),
    onNodesChange(changes) {
      const measured = changes.getByType("dimensions").map(({ id, dimensions }) => [id, dimensions] as const);
      if (measured.length > 0) setSizes((before) => new Map([...before, ...measured]));
      useApp.setState((state) => ({ selected: toggled(state.selected, changes.getByType("select")) }));

      const moves = changes.getByType("position");
      if (moves.length === 0) return;
      const places = new Map(
        moves.flatMap(({ id, position }) => (position ? [[id, position] as const] : [])),
      );
      if (moves[0].dragging) return setMoving(places);
      moveTo(places, gesture.current ?? `nudge ${[...places.keys()].join()}`);
      setMoving(NOTHING_MOVED);
    },
    onEdgesChange: (changes) =>
      useApp.setState((state) => ({
        selectedWires: toggled(state.selectedWires, changes.getByType("select")),
      })),
    onNodeClick({ shiftKey, metaKey, ctrlKey }, { id }) {
      if (!shiftKey && !metaKey && !ctrlKey) select([id]);
    },
    onNodeDragStart: () => void (gesture.current = Symbol()),
    onNodeDragStop(_, { id, position }, all) {
      const wire = all.length === 1 ? wireUnder(graph, id, position) : undefined;
      if (wire) insertIntoWire(id, wire, gesture.current);
      gesture.current = undefined;
    },
  };
}
