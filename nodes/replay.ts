import type { Circuit } from "#engine/graph/circuit";
import type { Arrival } from "#engine/graph/node-type";
import { parseSettings } from "#engine/graph/parse";
import { connectAll } from "#engine/graph/wiring";
import type { Market } from "#engine/market/series";
import type { Model } from "#engine/plan/model";
import { Problem } from "#engine/problem";
import { dataSettings, marketOutput } from "./data.ts";
import { nodeTypes } from "./registry.ts";
import { evidenceOf, strongestOf } from "./validation/evidence.ts";

/** The model that a Forward-Test node freezes, built on any markets. Nothing is searched or scored. */
export function modelUnderTest(
  circuit: Circuit,
  forwardNodeId: string,
  marketOf: (dataNodeId: string) => Market,
): Model {
  const nodes = new Map(
    circuit.nodes.flatMap(({ id, type, settings }) => {
      const definition = nodeTypes.find((known) => known.type === type);
      return definition ? [[id, { ...definition, given: settings }] as const] : [];
    }),
  );
  const { wires } = connectAll(circuit.edges, nodes);
  const sourcesOf = (id: string, port?: string) =>
    wires.filter((wire) => wire.to === id && (port ?? wire.port) === wire.port).map(({ from }) => from);
  const broken = (id: string) =>
    new Problem(
      "bad-circuit",
      `The node "${id}" is missing or not wired, so the circuit cannot be replayed.`,
    );

  const models = new Map<string, Model>();
  const arrivalOf = (from: string): Arrival => {
    const node = nodes.get(from);
    if (node?.type !== "data") return { from, type: "model", value: modelOf(from) };
    return {
      from,
      type: "market",
      value: marketOutput(marketOf(from), parseSettings(dataSettings, node.given)),
    };
  };
  /** An Optimizer or a Walk-Forward stands for the model behind it. */
  const modelOf = (id: string): Model => {
    const node = nodes.get(id);
    if (!node || node.inputs.some((port) => !port.optional && sourcesOf(id, port.name).length === 0))
      throw broken(id);
    const inputs = () =>
      Object.fromEntries(node.inputs.map(({ name }) => [name, sourcesOf(id, name).map(arrivalOf)]));
    const model =
      models.get(id) ??
      node.build?.(id, parseSettings(node.settings, node.given), inputs()) ??
      modelOf(sourcesOf(id)[0]);
    models.set(id, model);
    return model;
  };

  const wired = sourcesOf(forwardNodeId).map((from) => ({
    from,
    evidence: evidenceOf(modelOf(from), nodes.get(from)?.output === "walk-forward"),
  }));
  if (wired.length === 0) throw broken(forwardNodeId);
  return modelOf(strongestOf(wired).from);
}
