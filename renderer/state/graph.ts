import { type Graph, graphOf } from "../graph/graph.ts";
import { withLabels } from "../graph/labels.ts";
import { type AppState, useApp } from "./store.ts";

const graphs = new WeakMap<object, { edges: object; graph: Graph }>();

/** The same object for as long as the nodes and edges are, so that moving the anchor redraws none of them. */
export function currentGraph({ circuit, welcome }: AppState = useApp.getState()): Graph {
  const known = graphs.get(circuit.nodes);
  if (known?.edges === circuit.edges) return known.graph;
  const graph = graphOf(circuit, welcome.nodeTypes);
  graphs.set(circuit.nodes, { edges: circuit.edges, graph });
  return graph;
}

export const useGraph = (): Graph => useApp(currentGraph);

export const labelled = (message: string, id: string): string =>
  withLabels(message, id, useApp.getState().circuit, currentGraph());

/** The selected node, where there is exactly one. */
export function selectedNode({ circuit, selected }: AppState = useApp.getState()) {
  return selected.length === 1 ? circuit.nodes.find((node) => node.id === selected[0]) : undefined;
}
