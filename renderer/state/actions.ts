import { MOST_NODES } from "#engine/graph/circuit";
import { freeId, idsIn } from "../graph/graph.ts";
import { freePlace } from "../graph/layout.ts";
import { patched, type Settings } from "../graph/settings.ts";
import { edit } from "./history.ts";
import { notify } from "./notices.ts";
import { type OpenDialog, type Position, useApp } from "./store.ts";

export { evaluate, refuseConsent } from "./evaluation.ts";
export { notify };

export const select = (ids: string[]): void => useApp.setState({ selected: ids, selectedWires: [] });
export const openDialog = (dialog: OpenDialog): void => useApp.setState({ dialog });
export const closeDialog = (): void => useApp.setState({ dialog: null });

/** Calls in a row with the same `gesture` are one step of undo, here and below. */
export function setAnchor(anchor: string, gesture?: unknown): void {
  edit((circuit) => void (circuit.anchor = anchor), gesture);
}

/** An undefined value resets that setting. */
export function updateSettings(id: string, patch: Settings, gesture?: unknown): void {
  edit((circuit) => {
    const node = circuit.nodes.find((each) => each.id === id);
    if (node) node.settings = patched(node.settings, patch);
  }, gesture);
}

/** A circuit with more nodes than the limit could not be saved. */
export function hasRoomFor(count: number): boolean {
  const room = useApp.getState().circuit.nodes.length + count <= MOST_NODES;
  if (!room) notify(`A circuit holds at most ${MOST_NODES} nodes. Delete some first.`, "warning");
  return room;
}

/** With no settings, it starts with its type's first preset. */
export function addNode(
  type: string,
  options: { settings?: Settings; position?: Position } = {},
  gesture?: unknown,
): string {
  const { circuit, welcome } = useApp.getState();
  const id = freeId(type, idsIn(circuit));
  const settings =
    options.settings ?? welcome.nodeTypes.find((each) => each.type === type)?.presets?.[0].settings ?? {};
  const position = options.position ?? freePlace(circuit, circuit.nodes[0]?.position ?? { x: 0, y: 0 });
  if (!hasRoomFor(1)) return id;
  edit((draft) => void draft.nodes.push({ id, type, settings, position }), gesture);
  select([id]);
  return id;
}
