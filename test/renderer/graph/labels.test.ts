import { expect, test } from "vitest";
import { graphOf } from "../../../renderer/graph/graph.ts";
import { withLabels } from "../../../renderer/graph/labels.ts";
import { circuitOf, TYPES } from "./node-types.ts";

test.each([
  [
    "rule",
    "close > 1",
    'Give it a "long" formula, as in "close".',
    'Give it a “Long when” formula, as in "close".',
  ],
  ["rule", "sma(close, long) > 1", '"long" is not a parameter.', '"long" is not a parameter.'],
  ["test", "close > 1", '"long" of "rule" was "a".', '“Long when” of "rule" was "a".'],
  ["test", "close > 1", 'It has no "long" or "constructor".', 'It has no "long" or "constructor".'],
])("of %s, under %s: %s", (id, long, message, shown) => {
  const circuit = circuitOf(["rule", "test"]);
  circuit.nodes[0].settings = { long };
  expect(withLabels(message, id, circuit, graphOf(circuit, TYPES))).toBe(shown);
});
