import { edit } from "./history.ts";
import { type OpenDialog, type Position, useApp } from "./store.ts";

export { evaluate, refuseConsent } from "./evaluation.ts";
export { notify } from "./notices.ts";

export const select = (ids: string[]): void => useApp.setState({ selected: ids });
export const openDialog = (dialog: OpenDialog): void => useApp.setState({ dialog });
export const closeDialog = (): void => useApp.setState({ dialog: null });

/** Calls in a row with the same `gesture` are one step of undo, here and below. */
export function setAnchor(anchor: string, gesture?: unknown): void {
  edit((circuit) => void (circuit.anchor = anchor), gesture);
}

/** An undefined value resets that setting. */
export function updateSettings(id: string, patch: Record<string, unknown>, gesture?: unknown): void {
  edit((circuit) => {
    const node = circuit.nodes.find((each) => each.id === id);
    if (!node) return;
    const merged = Object.entries({ ...node.settings, ...patch });
    node.settings = Object.fromEntries(merged.filter(([, value]) => value !== undefined));
  }, gesture);
}

export function addNode(
  type: string,
  { settings = {}, position }: { settings?: Record<string, unknown>; position?: Position } = {},
  gesture?: unknown,
): string {
  const taken = useApp.getState().circuit.nodes.map((node) => node.id);
  let id = type;
  for (let count = 2; taken.includes(id); count++) id = `${type}-${count}`;
  edit((circuit) => void circuit.nodes.push({ id, type, settings, position }), gesture);
  select([id]);
  return id;
}
