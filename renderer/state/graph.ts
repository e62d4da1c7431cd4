import { type Graph, graphOf } from "../graph/graph.ts";
import { type AppState, useApp } from "./store.ts";

const graphs = new WeakMap<object, Graph>();

/** The same object for as long as the circuit is the same. */
export function currentGraph({ circuit, welcome }: AppState = useApp.getState()): Graph {
  const graph = graphs.get(circuit) ?? graphOf(circuit, welcome.nodeTypes);
  graphs.set(circuit, graph);
  return graph;
}

export const useGraph = (): Graph => useApp(currentGraph);

/** The selected node, where there is exactly one. */
export function selectedNode({ circuit, selected }: AppState = useApp.getState()) {
  return selected.length === 1 ? circuit.nodes.find((node) => node.id === selected[0]) : undefined;
}
