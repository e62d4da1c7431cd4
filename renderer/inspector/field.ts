// What every editor of a setting is given.
import { createContext, use } from "react";
import type { Vocabulary } from "#engine/formula/expression";
import type { Params } from "#engine/formula/syntax";
import type { CircuitNode } from "#engine/graph/circuit";
import { upstreamOf } from "#engine/graph/wiring";
import type { SettingSchema } from "#nodes/description";
import { inputsOf } from "../graph/graph.ts";
import { asRecord, asText, settingWith } from "../graph/settings.ts";
import { currentGraph } from "../state/graph.ts";
import type { AppState } from "../state/store.ts";

export interface FieldProps {
  label: string;
  schema: SettingSchema;
  /** Undefined where the setting is left to its default. */
  value: unknown;
  onChange: (value: unknown) => void;
}

/** The node being edited, and what the circuit around it offers. */
interface Surroundings {
  node: CircuitNode;
  schema: SettingSchema;
  vocabulary: Vocabulary;
  /** The symbols that it can trade. */
  symbols: string[];
  /** The ids of the models wired in. */
  models: string[];
  /** The parameters of the model wired in. */
  modelParams: Params;
}

export const SurroundingsContext = createContext<Surroundings | null>(null);

export const useSurroundings = (): Surroundings => use(SurroundingsContext)!;

export function settingOf(
  { node, schema }: Pick<Surroundings, "node" | "schema">,
  widget: "params" | "lines" | "constraint" | "budget",
): unknown {
  return node.settings[settingWith(schema, widget) ?? ""];
}

export function surroundingsOf(node: CircuitNode, state: AppState): Surroundings {
  const graph = currentGraph(state);
  const schema = graph.types.get(node.id)?.schema ?? {};
  const markets = [...upstreamOf(node.id, graph.wires)].flatMap((id) => state.reports[id]?.market ?? []);
  const named = (kind: "columns" | "symbols") =>
    markets.length > 0 ? [...new Set(markets.flatMap((market) => market[kind]))] : undefined;
  const models = inputsOf(graph, node.id).filter((id) => graph.types.get(id)?.output !== "market");
  const lines = Object.entries(asRecord(settingOf({ node, schema }, "lines")));
  const model = state.circuit.nodes.find(({ id }) => id === models[0]);
  // A model that fails has no report of them, and its ranges must still be editable.
  const typedParams =
    model && settingOf({ node: model, schema: graph.types.get(model.id)?.schema ?? {} }, "params");
  return {
    node,
    schema,
    models,
    symbols: state.reports[node.id]?.market?.offered ?? named("symbols") ?? [],
    modelParams: state.reports[models[0]]?.params ?? (asRecord(typedParams) as Params),
    vocabulary: {
      lines: Object.fromEntries(lines.map(([name, formula]) => [name, asText(formula)])),
      params: Object.keys(asRecord(settingOf({ node, schema }, "params"))),
      columns: named("columns"),
      symbols: named("symbols"),
    },
  };
}
