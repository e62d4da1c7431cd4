import { addNode, closeDialog, evaluate, select, updateSettings } from "../state/actions.ts";
import { edit } from "../state/history.ts";
import { type AppState, type Position, useApp } from "../state/store.ts";

/** The Data node to give a market to, or else where to put a new one. */
export interface Target {
  node?: string;
  position?: Position;
}

export const dataNodes = ({ circuit }: Pick<AppState, "circuit">) =>
  circuit.nodes.filter((node) => node.type === "data");

/** Asked for from a menu, a market replaces that of a circuit's only Data node. */
export function defaultTarget({ node, position }: Target): Target {
  const nodes = dataNodes(useApp.getState());
  return { node: node ?? (!position && nodes.length === 1 ? nodes[0].id : undefined), position };
}

/** One step of undo. With no anchor, the host gives the market's own seal. */
export function placeMarket(
  target: Target,
  settings: Record<string, unknown>,
  anchor: string | undefined,
  name?: string,
): void {
  const gesture = Symbol("place a market");
  const node = dataNodes(useApp.getState()).find(({ id }) => id === target.node);
  closeDialog();
  // The anchor goes first, so that the new market is never run at the old one.
  edit((circuit) => void (circuit.anchor = anchor), gesture);
  if (!node) return void addNode("data", { settings, position: target.position }, gesture);
  select([node.id]);
  // The library has extended the node's own market. Any edit to the node would void its commitment.
  if (settings.market !== undefined && settings.market === node.settings.market) return void evaluate();
  // A template's name and description tell of its sample, and would go into the stamp of quite another market.
  const {
    circuit: { name: title },
    welcome,
  } = useApp.getState();
  if (
    name &&
    node.settings.sample !== undefined &&
    welcome.templates.some(({ circuit }) => circuit.name === title)
  )
    edit(
      (circuit) =>
        void Object.assign(circuit, { name: `Study of ${name}`.slice(0, 100), description: undefined }),
      gesture,
    );
  const cleared = Object.fromEntries(Object.keys(node.settings).map((name) => [name, undefined]));
  updateSettings(node.id, { ...cleared, ...settings }, gesture);
}
