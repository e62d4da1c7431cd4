// Nodes without a host: markets are given, tasks run at once, and the ledger is a number.
import { Evaluator } from "#engine/graph/evaluator";
import { parseSettings } from "#engine/graph/parse";
import { ENGINE_TASKS } from "#engine/tasks";
import { nodeTypes } from "#nodes/registry";
import { digest } from "./markets.ts";

export function buildModel(type, settings, inputs, id = type) {
  const node = nodeTypes.find((known) => known.type === type);
  const wired = {
    market: inputs.market ? [{ value: { market: inputs.market, delay: 0 } }] : [],
    outside: (inputs.outside ?? []).map((value) => ({ value })),
    models: (inputs.models ?? []).map((model) => ({ from: model.id, value: model })),
  };
  return node.build(id, parseSettings(node.settings, settings), wired);
}

export const strategyOn = (market, settings, id = "rule") => buildModel("strategy", settings, { market }, id);

export function inlineCompute(lanes = 1) {
  const calls = [];
  const run = async (task, input) => {
    calls.push({ task, input });
    return ENGINE_TASKS[task](input);
  };
  return { lanes, run, calls };
}

/** Steps are [id, type, settings, sources], and are wired from the step before unless they name sources. */
export const circuitOf = (steps) => ({
  format: 1,
  name: "test",
  nodes: steps.map(([id, type, settings = {}]) => ({ id, type, settings })),
  edges: steps.flatMap(([to, type, , sources], step) =>
    (sources ?? (type === "data" ? [] : [steps[step - 1][0]])).map((from) => ({ from, to })),
  ),
});

const SEALED = { status: { state: "sealed" }, outlook: { bars: 0, last: null } };

/** Each node's presentation, or else its state. */
export async function runNodes(circuit, markets, { compute = inlineCompute(), trials = 1 } = {}) {
  const deliver = (id) => ({ market: markets[id], sealedBars: 0, findings: [] });
  const services = { deliver, compute, digest };
  const states = await new Evaluator(nodeTypes).evaluate(circuit, {
    services,
    signal: new AbortController().signal,
    allowance: Infinity,
  });
  const facts = { trials: () => trials, holdout: () => SEALED };
  return Object.fromEntries(
    [...states].map(([id, state]) => [
      id,
      state.status === "ok" ? { ...state.done, ...state.done.present(facts) } : state,
    ]),
  );
}
