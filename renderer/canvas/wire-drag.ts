// A wire in the user's hand, from the socket where it starts to wherever it is let go.
import type { OnConnectEnd, ReactFlowProps } from "@xyflow/react";
import { create } from "zustand";
import type { Edge } from "#engine/graph/circuit";
import { planWire, without } from "../graph/graph.ts";
import { NODE } from "../graph/layout.ts";
import { notify, openDialog } from "../state/actions.ts";
import { currentGraph } from "../state/graph.ts";
import { addWire, removeWire } from "../state/wiring.ts";
import { pointOf, toCanvas } from "./viewport.ts";

interface Start {
  node: string;
  end: "source" | "target";
  port?: string;
}

/** `lifted` is the wire whose end was picked up, and `over` the node under the pointer. */
export const useWireDrag = create<{ start?: Start; lifted?: Edge; over?: string }>(() => ({}));

export const edgeTo = (start: Start, node: string, port?: string): Edge =>
  start.end === "source"
    ? { from: start.node, to: node, port }
    : { from: node, to: start.node, port: start.port };

export function refusalOf(edge: Edge): string | undefined {
  const { lifted } = useWireDrag.getState();
  const plan = planWire(lifted ? without(currentGraph(), lifted) : currentGraph(), edge);
  return "refusal" in plan ? plan.refusal : undefined;
}

function offerNodes(start: Start, point: { x: number; y: number }): void {
  const { x, y } = toCanvas(point);
  const position = { x: start.end === "source" ? x : x - NODE.width, y: y - NODE.height / 2 };
  const wire = start.end === "source" ? { from: start.node } : { to: { node: start.node, port: start.port } };
  openDialog({ kind: "add", position, ...wire });
}

function dropOn(edge: Edge, lifted?: Edge): void {
  const refusal = refusalOf(edge);
  if (refusal) return notify(refusal, "warning");
  const gesture = Symbol();
  if (lifted) removeWire(lifted, gesture);
  addWire(edge, gesture);
}

/** A wire may be let go anywhere on a node, not only on its socket. */
const onConnectEnd: OnConnectEnd = (event, { toHandle, isValid }) => {
  const { start, lifted } = useWireDrag.getState();
  const point = pointOf(event);
  const under = document.elementFromPoint(point.x, point.y);
  const node = under?.closest<HTMLElement>(".react-flow__node-card")?.dataset.id ?? toHandle?.nodeId;
  const port = isValid && toHandle?.nodeId === node ? (toHandle?.id ?? undefined) : undefined;
  if (start && node !== undefined) {
    if (node !== start.node) dropOn(edgeTo(start, node, port), lifted);
  } else if (lifted) removeWire(lifted);
  else if (start && under?.closest(".react-flow")) offerNodes(start, point);
  useWireDrag.setState({}, true);
};

export const wireDragHandlers: ReactFlowProps = {
  connectOnClick: false,
  onConnectStart: (_, { nodeId, handleType, handleId }) => {
    if (nodeId && handleType)
      useWireDrag.setState({ start: { node: nodeId, end: handleType, port: handleId ?? undefined } });
  },
  onReconnectStart: (_, { source, target }) => useWireDrag.setState({ lifted: { from: source, to: target } }),
  // Wires can be picked up only where this is given. The change itself is made in onConnectEnd.
  onReconnect: () => {},
  onConnectEnd,
  isValidConnection: ({ source, target, targetHandle }) =>
    !refusalOf({ from: source, to: target, port: targetHandle ?? undefined }),
  onNodeMouseEnter: (_, { id, type }) => useWireDrag.setState({ over: type === "card" ? id : undefined }),
  onNodeMouseLeave: () => useWireDrag.setState({ over: undefined }),
};
