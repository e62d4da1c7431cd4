// Undo covers the circuit alone. Commitments and reveals are in the ledger, which only grows.
import { produce } from "immer";
import type { Circuit } from "#engine/graph/circuit";
import { idsIn } from "../graph/graph.ts";
import { evaluateAfterThisGesture } from "./evaluation.ts";
import { useApp } from "./store.ts";

const MOST_STEPS = 200;
let lastGesture: unknown;

/** All that a result can depend on: not positions or notes. */
const substance = ({ name, anchor, nodes, edges }: Circuit): string =>
  JSON.stringify([name, anchor, edges, nodes.map(({ id, type, settings }) => [id, type, settings])]);

function show(circuit: Circuit, past: Circuit[], future: Circuit[]): void {
  const before = useApp.getState();
  const ids = idsIn(circuit);
  const kept = before.selected.filter((id) => ids.has(id));
  const selected = kept.length === before.selected.length ? before.selected : kept;
  useApp.setState({ circuit, past, future, selected });
  if (substance(circuit) !== substance(before.circuit)) evaluateAfterThisGesture();
}

/** The one way to change the circuit. Edits in a row with the same `gesture` are one step of undo. */
export function edit(change: (draft: Circuit) => Circuit | void, gesture?: unknown): void {
  const { circuit, past } = useApp.getState();
  const next = produce(circuit, change);
  if (JSON.stringify(next) === JSON.stringify(circuit)) return;
  const continues = gesture !== undefined && gesture === lastGesture;
  lastGesture = gesture;
  show(next, continues ? past : [...past, circuit].slice(-MOST_STEPS), []);
}

export function undo(): void {
  const { circuit, past, future } = useApp.getState();
  lastGesture = undefined;
  if (past.length > 0) show(past[past.length - 1], past.slice(0, -1), [circuit, ...future]);
}

export function redo(): void {
  const { circuit, past, future } = useApp.getState();
  lastGesture = undefined;
  if (future.length > 0) show(future[0], [...past, circuit], future.slice(1));
}
