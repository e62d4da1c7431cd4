// Questions about a circuit's shape. Nothing here touches the store or the page.
import type { Circuit, Edge } from "#engine/graph/circuit";
import { connect, connectAll, type Wire } from "#engine/graph/wiring";
import type { NodeDescription } from "#nodes/description";

export interface Graph {
  /** By node id. */
  types: Map<string, NodeDescription>;
  wires: Wire[];
  /** Edges of a hand-written file that cannot stand. */
  refused: { edge: Edge; refusal: string }[];
}

export type Rewiring = { add: Wire[]; remove: Edge[] };

/** Two nodes are joined by one wire at most, so its ends name it. */
export const wireId = ({ from, to }: Edge): string => JSON.stringify([from, to]);

const unknownType = (type: string): NodeDescription => ({
  type,
  title: type,
  summary: "This version has no such kind of node.",
  group: "Models",
  inputs: [],
  schema: {},
});

export function graphOf({ nodes, edges }: Pick<Circuit, "nodes" | "edges">, known: NodeDescription[]): Graph {
  const types = new Map(
    nodes.map(({ id, type }) => [id, known.find((each) => each.type === type) ?? unknownType(type)]),
  );
  return { types, ...connectAll(edges, types) };
}

export const without = (graph: Graph, gone: Edge): Graph => ({
  ...graph,
  wires: graph.wires.filter((wire) => wireId(wire) !== wireId(gone)),
});

/** A wire into a socket that holds only one takes the place of the one that is there. */
export function planWire(graph: Graph, edge: Edge): Rewiring | { refusal: string } {
  const wire = connect(edge, graph.wires, graph.types);
  if (!("refusal" in wire)) return { add: [wire], remove: [] };
  for (const old of graph.wires.filter(({ from, to }) => to === edge.to && from !== edge.from)) {
    const replacement = connect(edge, without(graph, old).wires, graph.types);
    if (!("refusal" in replacement)) return { add: [replacement], remove: [old] };
  }
  return wire;
}

export const fits = (graph: Graph, edge: Edge): boolean => !("refusal" in planWire(graph, edge));

// No circuit can have a node with an empty id.
export const NEW_NODE = "";

/** The graph as it would be with one more node, called NEW_NODE. */
export const withNew = (graph: Graph, type: NodeDescription): Graph => ({
  ...graph,
  types: new Map(graph.types).set(NEW_NODE, type),
});

/** How a node that has no wires goes into the middle of one, if it fits there. */
export function planInsertion(graph: Graph, id: string, wire: Wire): Rewiring | null {
  if (graph.wires.some(({ from, to }) => from === id || to === id)) return null;
  const edges = [...without(graph, wire).wires, { from: wire.from, to: id }, { ...wire, from: id }];
  const { wires, refused } = connectAll(edges, graph.types);
  return refused.length === 0 ? { add: wires.slice(-2), remove: [wire] } : null;
}

export const inputsOf = (graph: Graph, id: string): string[] =>
  graph.wires.filter(({ to }) => to === id).map(({ from }) => from);

/** The wanted id, or else the first of `strategy-2`, `strategy-3`… that is free. */
export function freeId(wanted: string, taken: ReadonlySet<string>): string {
  const stem = wanted.replace(/-\d+$/, "");
  let id = wanted;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  return id;
}

export const idsIn = ({ nodes, notes = [] }: Circuit): Set<string> =>
  new Set([...nodes, ...notes].map(({ id }) => id));
