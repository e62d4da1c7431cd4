import { Graph, layout } from "@dagrejs/dagre";
import type { Circuit, Edge } from "#engine/graph/circuit";
import type { Position } from "../state/store.ts";

export const NODE = { width: 168, height: 104 };
export const GAP = { x: 28, y: 20 };
const WIRE_SAMPLES = 24;

const overlap = (a: Position, b: Position): boolean =>
  Math.abs(a.x - b.x) < NODE.width + GAP.x / 2 && Math.abs(a.y - b.y) < NODE.height + GAP.y / 2;

export function positionOf({ nodes }: Circuit, id: string): Position {
  return nodes.find((node) => node.id === id)?.position ?? { x: 0, y: 0 };
}

export const placesIn = ({ nodes, notes = [] }: Circuit): Position[] =>
  [...nodes, ...notes].flatMap(({ position }) => position ?? []);

export function heightOf(circuit: Circuit): number {
  const tops = placesIn(circuit).map(({ y }) => y);
  return tops.length > 0 ? Math.max(...tops) - Math.min(...tops) + NODE.height : 0;
}

/** The circuit with its nodes in columns, left to right as the data flows. */
export function tidied(circuit: Circuit): Circuit {
  // Dagre keeps nodes in a plain object, so it is given indexes and not the user's ids.
  const keys = new Map(circuit.nodes.map(({ id }, index) => [id, String(index)]));
  const graph = new Graph().setGraph({ rankdir: "LR", ranksep: GAP.x, nodesep: GAP.y });
  for (const key of keys.values()) graph.setNode(key, { ...NODE });
  // It stacks siblings in the reverse of the order that it is given.
  for (const edge of circuit.edges.toReversed()) {
    const [from, to] = [keys.get(edge.from), keys.get(edge.to)];
    if (from && to) graph.setEdge(from, to, {});
  }
  layout(graph);
  const nodes = circuit.nodes.map((node, index) => {
    const { x, y } = graph.node(String(index));
    return { ...node, position: { x: Math.round(x - NODE.width / 2), y: Math.round(y - NODE.height / 2) } };
  });
  return { ...circuit, nodes };
}

/** The wanted place, or the first below it that nothing covers. */
export function freePlace(circuit: Circuit, wanted: Position): Position {
  const place = { ...wanted };
  for (const taken of placesIn(circuit).sort((a, b) => a.y - b.y)) {
    if (overlap(taken, place)) place.y = taken.y + NODE.height + GAP.y;
  }
  return place;
}

/** The circuit with a place for each node that has none. */
export function placed(circuit: Circuit): Circuit {
  if (circuit.nodes.every((node) => node.position)) return circuit;
  const result = { ...circuit, nodes: [...circuit.nodes] };
  for (const [index, node] of tidied(circuit).nodes.entries()) {
    if (circuit.nodes[index].position || !node.position) continue;
    result.nodes[index] = { ...node, position: freePlace(result, node.position) };
  }
  return result;
}

export const beside = ({ x, y }: Position, columns: number): Position => ({
  x: x + columns * (NODE.width + GAP.x),
  y,
});

/** Whether the curve of a wire passes under a node at `place`. */
export function crosses(circuit: Circuit, wire: Edge, place: Position): boolean {
  const [from, to] = [positionOf(circuit, wire.from), positionOf(circuit, wire.to)];
  for (let sample = 1; sample < WIRE_SAMPLES; sample++) {
    const along = sample / WIRE_SAMPLES;
    const x = from.x + NODE.width + (to.x - from.x - NODE.width) * along;
    const y = from.y + (to.y - from.y) * along * along * (3 - 2 * along);
    if (x > place.x && x < place.x + NODE.width && Math.abs(y - place.y) < NODE.height / 2) return true;
  }
  return false;
}

/** Moves a node that went into a wire clear of its source, and pushes on all that lies past it. */
export function makeRoom(circuit: Circuit, id: string, wire: Edge): void {
  const place = positionOf(circuit, id);
  place.x = Math.max(place.x, beside(positionOf(circuit, wire.from), 1).x);
  const edge = positionOf(circuit, wire.to).x;
  const push = Math.max(0, beside(place, 1).x - edge);
  for (const node of circuit.nodes) {
    if (node.position && node.id !== id && node.id !== wire.from && node.position.x >= edge)
      node.position.x += push;
  }
}
