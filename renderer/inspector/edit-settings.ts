import { checkFormula } from "#engine/formula/check";
import { formulasOf, renameParam, searchedInVain } from "../graph/params.ts";
import type { Settings } from "../graph/settings.ts";
import { notify, updateSettings } from "../state/actions.ts";
import { currentGraph } from "../state/graph.ts";
import { edit } from "../state/history.ts";
import { useApp } from "../state/store.ts";
import { surroundingsOf } from "./field.ts";

/** With no new name, the parameter is removed. */
export function changeParam(id: string, old: string, fresh?: string, gesture?: unknown): void {
  const graph = currentGraph();
  edit((circuit) => renameParam(circuit, graph, id, old, fresh), gesture);
}

/** A misspelt or half-written rule may yet use its parameters. */
function hasSoundFormulas(id: string): boolean {
  const state = useApp.getState();
  const node = state.circuit.nodes.find((each) => each.id === id);
  if (!node) return false;
  const { schema, vocabulary } = surroundingsOf(node, state);
  const formulas = formulasOf(node.settings, schema);
  return formulas.length > 0 && formulas.every((text) => checkFormula(text, vocabulary).length === 0);
}

/** A new rule takes the old one's searched parameters away with it, before their trials are counted. */
export function editSettings(id: string, patch: Settings): void {
  const gesture = Symbol();
  updateSettings(id, patch, gesture);
  if (!hasSoundFormulas(id)) return;
  const unused = searchedInVain(useApp.getState().circuit, currentGraph(), id);
  for (const name of unused) changeParam(id, name, undefined, gesture);
  if (unused.length > 0)
    notify(`No longer in any formula, so taken out of the search: ${unused.join(", ")}.`);
}
