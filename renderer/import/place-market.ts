import { addNode, closeDialog, select, updateSettings } from "../state/actions.ts";
import { edit } from "../state/history.ts";
import { type AppState, type Position, useApp } from "../state/store.ts";

/** The Data node to give a market to, or else where to put a new one. */
export interface Target {
  node?: string;
  position?: Position;
}

export const dataNodes = ({ circuit }: Pick<AppState, "circuit">) =>
  circuit.nodes.filter((node) => node.type === "data");

/** One step of undo. With no anchor, the host gives the market's own seal. */
export function placeMarket(
  target: Target,
  settings: Record<string, unknown>,
  anchor: string | undefined,
): void {
  const gesture = Symbol("place a market");
  const node = dataNodes(useApp.getState()).find(({ id }) => id === target.node);
  closeDialog();
  // The anchor goes first, so that the new market is never run at the old one.
  edit((circuit) => void (circuit.anchor = anchor), gesture);
  if (!node) return void addNode("data", { settings, position: target.position }, gesture);
  const cleared = Object.fromEntries(Object.keys(node.settings).map((name) => [name, undefined]));
  updateSettings(node.id, { ...cleared, ...settings }, gesture);
  select([node.id]);
}
