import type { Edge } from "#engine/graph/circuit";
import type { NodeDescription } from "#nodes/description";
import { asRecord, presetOf, presetSettings, type Settings, settingWith } from "../graph/settings.ts";
import { updateSettings } from "./actions.ts";
import { currentGraph } from "./graph.ts";
import { useApp } from "./store.ts";

type Preset = NonNullable<NodeDescription["presets"]>[number];

function lookUp(id: string) {
  const node = useApp.getState().circuit.nodes.find((each) => each.id === id);
  const type = currentGraph().types.get(id);
  return node && type && { node, type, ranges: settingWith(type.schema, "ranges") };
}

/** A constraint names the old parameters, so it goes with the old ranges. */
function setRanges(id: string, ranges: Settings, gesture: unknown): void {
  const search = lookUp(id);
  if (!search?.ranges) return;
  const constraint = settingWith(search.type.schema, "constraint");
  updateSettings(id, { [search.ranges]: ranges, ...(constraint && { [constraint]: undefined }) }, gesture);
}

/** Replaces the rule and its parameters, keeps the costs, and suits the searches after it to the new rule. */
export function applyPreset(id: string, preset: Preset): void {
  const { presets = [], schema } = lookUp(id)?.type ?? {};
  const formulas = Object.entries(schema?.properties ?? {})
    .filter(([, { widget }]) => widget === "formula" || widget === "lines")
    .map(([name]) => name);
  const cleared = Object.fromEntries(
    [...formulas, ...presetSettings(presets)].map((name) => [name, undefined]),
  );
  const gesture = Symbol();
  updateSettings(id, { ...cleared, ...preset.settings }, gesture);
  for (const { from, to } of currentGraph().wires) {
    if (from === id && preset.ranges) setRanges(to, preset.ranges, gesture);
  }
}

/** A search with no ranges takes those of the preset that is wired into it. */
export function inheritRanges({ from, to }: Edge, gesture: unknown): void {
  const [model, search] = [lookUp(from), lookUp(to)];
  if (!model || !search?.ranges || Object.keys(asRecord(search.node.settings[search.ranges])).length > 0)
    return;
  const ranges = presetOf(model.node, model.type)?.ranges;
  if (ranges) setRanges(to, ranges, gesture);
}
