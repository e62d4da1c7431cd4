import type { Circuit, Edge } from "#engine/graph/circuit";
import type { Wire } from "#engine/graph/wiring";
import type { NodeDescription } from "#nodes/description";
import { fits, NEW_NODE, planInsertion, planWire, type Rewiring, wireId, withNew } from "../graph/graph.ts";
import { beside, freePlace, makeRoom, positionOf } from "../graph/layout.ts";
import { addNode, notify, select } from "./actions.ts";
import { currentGraph, selectedNode } from "./graph.ts";
import { edit } from "./history.ts";
import { inheritRanges } from "./presets.ts";
import { type OpenDialog, useApp } from "./store.ts";

function dropEdges(circuit: Circuit, ids: string[]): void {
  circuit.edges = circuit.edges.filter((edge) => !ids.includes(wireId(edge)));
}

function rewire({ add, remove }: Rewiring, gesture: unknown): void {
  edit((circuit) => {
    dropEdges(circuit, [...remove, ...add].map(wireId));
    circuit.edges.push(...add);
  }, gesture);
  for (const wire of add) inheritRanges(wire, gesture);
}

/** Says why, if the wire is refused. */
export function addWire(edge: Edge, gesture: unknown = Symbol()): void {
  const plan = planWire(currentGraph(), edge);
  if ("refusal" in plan) notify(plan.refusal, "warning");
  else rewire(plan, gesture);
}

export function removeWire(edge: Edge, gesture?: unknown): void {
  edit((circuit) => dropEdges(circuit, [wireId(edge)]), gesture);
}

export function insertIntoWire(id: string, wire: Wire, gesture: unknown): void {
  const plan = planInsertion(currentGraph(), id, wire);
  if (!plan) return;
  rewire(plan, gesture);
  edit((circuit) => makeRoom(circuit, id, wire), gesture);
}

export type Placement = Omit<Extract<OpenDialog, { kind: "add" }>, "kind">;

/** The wire that a placement asks for, to or from the node `id`. */
export function wireFor({ from, to }: Placement, id: string): Edge | undefined {
  if (from !== undefined) return { from, to: id };
  return to && { from: id, to: to.node, port: to.port };
}

/** A node that was asked for with no wire carries on from the selected one, unless it could go into one of its wires. */
function continuation(type: NodeDescription): Placement {
  const [graph, from] = [withNew(currentGraph(), type), selectedNode()?.id];
  const open =
    from !== undefined &&
    !graph.wires.some((wire) => wire.from === from && planInsertion(graph, NEW_NODE, wire));
  return open && fits(graph, { from, to: NEW_NODE }) ? { from } : {};
}

export function addWiredNode(type: NodeDescription, asked: Placement = {}): void {
  const placement = wireFor(asked, NEW_NODE) ? asked : { ...asked, ...continuation(type) };
  const { circuit } = useApp.getState();
  const { from } = placement;
  const wanted =
    placement.position ?? (from === undefined ? undefined : beside(positionOf(circuit, from), 1));
  const position = wanted && freePlace(circuit, wanted);
  const gesture = Symbol();
  const wire = wireFor(placement, addNode(type.type, { position }, gesture));
  if (wire) addWire(wire, gesture);
}

export function deleteSelection(): void {
  const { selected, selectedWires } = useApp.getState();
  const stays = ({ id }: { id: string }) => !selected.includes(id);
  edit((circuit) => {
    circuit.nodes = circuit.nodes.filter(stays);
    circuit.notes &&= circuit.notes.filter(stays);
    const loose = circuit.edges.filter(({ from, to }) => selected.includes(from) || selected.includes(to));
    dropEdges(circuit, [...selectedWires, ...loose.map(wireId)]);
  });
  select([]);
}
