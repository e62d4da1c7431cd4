import { expect, test } from "vitest";
import { freeId, graphOf, planInsertion, planWire } from "../../../renderer/graph/graph.ts";
import { circuitOf, TYPES } from "./node-types.ts";

const graph = graphOf(
  circuitOf(["data", "data-2", "rule", "mix", "test"], ["data>rule", "rule>test"]),
  TYPES,
);

test("a wire into a taken socket replaces the one there", () => {
  expect(planWire(graph, { from: "data-2", to: "rule" })).toEqual({
    add: [{ from: "data-2", to: "rule", port: "market" }],
    remove: [{ from: "data", to: "rule", port: "market" }],
  });
});

test("a wire of the wrong type replaces nothing, and is told why", () => {
  expect(planWire(graph, { from: "data", to: "test" })).toEqual({
    refusal: expect.stringContaining("takes a model"),
  });
});

test("a node goes into a wire only if both ends fit and it has no wires", () => {
  const [market, model] = graph.wires;
  expect(planInsertion(graph, "mix", model)?.add).toMatchObject([
    { from: "rule", to: "mix" },
    { from: "mix", to: "test" },
  ]);
  expect(planInsertion(graph, "mix", market)).toBeNull();
  expect(planInsertion(graph, "rule", model)).toBeNull();
});

test("ids count up from their stem", () => {
  const taken = new Set(["rule", "rule-2"]);
  expect(["data", "rule", "rule-2"].map((id) => freeId(id, taken))).toEqual(["data", "rule-3", "rule-3"]);
});
